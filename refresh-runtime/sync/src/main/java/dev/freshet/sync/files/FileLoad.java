package dev.freshet.sync.files;

import dev.freshet.data.csv.CsvPosition;
import dev.freshet.data.csv.InputEnd;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.write.Delivery;
import dev.freshet.sync.write.Target;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Gives every target what it lacks of one file. */
final class FileLoad {
  private static final int GZIP_BUFFER_BYTES = 64 << 10;

  private final SourceFile file;
  private final InputEnd end;
  private final SourceFolder folder;
  private final FileFormat format;
  private boolean isNewToATarget;

  /**
   * @param file as it looked after the transaction began. An earlier look could be behind what
   *     another runner has loaded, and the file would seem rewritten.
   */
  FileLoad(SourceFile file, InputEnd end, SourceFolder folder, FileFormat format) {
    this.file = file;
    this.end = end;
    this.folder = folder;
    this.format = format;
  }

  /** Returns whether every target now has all of the file. */
  boolean deliverTo(Delivery delivery) throws IOException {
    if (!delivery.awaitsResnapshot() && delivery.targets().stream().allMatch(this::plainlyHasAll)) {
      return true;
    }
    folder.checkReadable(file);
    boolean whole = true;
    try (FileContent content = new FileContent(file)) {
      if (!isReadInParts(content) && !isWhole(content)) {
        return false;
      }
      long checksumBefore = content.checksum(file.sizeBytes());
      for (Target target : delivery.targets()) {
        whole &=
            delivery.awaitsResnapshot() && target.isRepeatable()
                ? loadFrom(null, target, content)
                : deliverTo(target, content);
        target.flush();
      }
      if (!file.lookAgain().looksLike(file)
          && (end == InputEnd.FINAL
              || content.currentChecksum(file.sizeBytes()) != checksumBefore)) {
        throw new FreshetException(
            SqlState.SERIALIZATION_FAILURE, "the file changed while it was read");
      }
    }
    if (isNewToATarget) {
      delivery.countNewFile();
    }
    delivery.describe(file.name(), whole ? null : file.modified());
    return whole;
  }

  private boolean isReadInParts(FileContent content) throws IOException {
    return format.readsParts() && !content.isGzip();
  }

  /** Such a file shows by its end whether it is all there, so it need not wait to be quiet. */
  private boolean isWhole(FileContent content) throws IOException {
    try (InputStream bytes = open(content)) {
      if (content.isGzip()) {
        bytes.transferTo(OutputStream.nullOutputStream());
        return true;
      }
      return end == InputEnd.FINAL || content.endsWithParquetMark();
    } catch (EOFException | ZipException e) {
      if (end == InputEnd.FINAL) {
        throw new FreshetException(
            SqlState.BAD_FILE_FORMAT, "the gzip file is cut short or damaged", e);
      }
      return false;
    }
  }

  private boolean plainlyHasAll(Target target) {
    return progressOf(target)
        .filter(found -> found.isFrom(folder.path()) && found.covers(file))
        .isPresent();
  }

  private Optional<FileProgress> progressOf(Target target) {
    return target.position(file.name()).map(FileProgress::new);
  }

  private boolean deliverTo(Target target, FileContent content) throws IOException {
    FileProgress progress = progressOf(target).orElse(null);
    if (progress != null && continues(content, progress)) {
      return progress.fileBytes() == file.sizeBytes() || loadFrom(progress, target, content);
    }
    if (progress == null || !progress.isFrom(folder.path())) {
      boolean whole = loadFrom(null, target, content);
      isNewToATarget |= progressOf(target).filter(now -> now.isFrom(folder.path())).isPresent();
      return whole;
    }
    if (end == InputEnd.GROWING) {
      // It may be in the middle of being copied again, with the same content.
      return false;
    }
    if (!target.isRepeatable()) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE,
          String.format(
              "the file was changed after it was loaded, and table \"%s\" is not replayed by a primary"
                  + " key, so its rows would double: restore or remove the file, and put new rows in a new one",
              target.name()));
    }
    return loadFrom(null, target, content);
  }

  /** Whether the loaded bytes are the same, and no record was lengthened across their end. */
  private boolean continues(FileContent content, FileProgress progress) throws IOException {
    long length = progress.fileBytes();
    return length <= file.sizeBytes()
        && content.checksum(length) == progress.checksum()
        && (length == file.sizeBytes()
            || format.readsParts() && (content.isGzip() || content.breaksLineAt(length)));
  }

  /** The progress is null for the start of the file. */
  private boolean loadFrom(FileProgress progress, Target target, FileContent content)
      throws IOException {
    if (file.sizeBytes() == 0) {
      return end == InputEnd.FINAL || format.readsParts() && !file.name().endsWith(".gz");
    }
    CsvPosition from = progress == null ? CsvPosition.START : progress.position();
    boolean inParts = isReadInParts(content);
    Path plainPath = content.isGzip() ? null : file.realPath();
    // More members may be appended to a gzip file, and one may end in the middle of a line.
    FileRead read = new FileRead(folder.placeOf(file), plainPath, end, from);
    CsvPosition to;
    long unpackedBytes;
    try (CountingStream bytes = new CountingStream(open(content))) {
      to = format.load(read, bytes, target);
      unpackedBytes = format.readsParts() ? bytes.count : to.bytes();
    }
    boolean hasAll = end == InputEnd.FINAL || to.bytes() == unpackedBytes;
    if (to.bytes() > from.bytes()) {
      // A gzip file whose last line is held back must not look as if it had been read to its end.
      long fileBytes = inParts ? to.bytes() : file.sizeBytes() - (hasAll ? 0 : 1);
      target.setPosition(
          file.name(),
          new FileProgress(to, fileBytes, content.checksum(fileBytes), file, folder.path())
              .toBytes());
    }
    return hasAll;
  }

  private static InputStream open(FileContent content) throws IOException {
    return content.isGzip()
        ? new GZIPInputStream(content.stream(), GZIP_BUFFER_BYTES)
        : content.stream();
  }

  private static final class CountingStream extends FilterInputStream {
    private long count;

    CountingStream(InputStream input) {
      super(input);
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
      int read = super.read(target, from, length);
      count += Math.max(0, read);
      return read;
    }
  }
}
