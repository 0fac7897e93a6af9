package dev.freshet.sync.files;

import dev.freshet.data.csv.CsvPosition;
import dev.freshet.data.csv.InputEnd;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.source.Delivery;
import dev.freshet.sync.source.Target;
import java.io.IOException;
import java.util.Optional;

/** Gives every target what it lacks of one file, in one transaction. */
final class FileLoad {
  private final SourceFile file;
  private final InputEnd end;
  private final String sourcePath;
  private final CsvFormat format;
  private boolean isNewToATarget;

  /**
   * @param file as it looked after the transaction began. An earlier look could be behind what
   *     another runner has loaded, and the file would seem rewritten.
   */
  FileLoad(SourceFile file, InputEnd end, String sourcePath, CsvFormat format) {
    this.file = file;
    this.end = end;
    this.sourcePath = sourcePath;
    this.format = format;
  }

  /** Returns whether every target now has all of the file. */
  boolean deliverTo(Delivery delivery) throws IOException {
    if (delivery.targets().stream().allMatch(this::plainlyHasAll)) {
      return true;
    }
    if (SourceFolder.isPacked(file.name())) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "only plain CSV is supported: unpack or export the file, or move it away");
    }
    boolean whole = true;
    try (FileContent content = new FileContent(file)) {
      long checksumBefore = content.checksum(file.sizeBytes());
      for (Target target : delivery.targets()) {
        whole &= deliverTo(target, content);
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
    return whole;
  }

  private boolean plainlyHasAll(Target target) {
    return progressOf(target)
        .filter(found -> found.isFrom(sourcePath) && found.covers(file))
        .isPresent();
  }

  private Optional<FileProgress> progressOf(Target target) {
    return target.position(file.name()).map(FileProgress::new);
  }

  private boolean deliverTo(Target target, FileContent content) throws IOException {
    FileProgress progress = progressOf(target).orElse(null);
    if (progress != null && content.continues(progress)) {
      return loadFrom(progress.position(), target, content);
    }
    if (progress == null || !progress.isFrom(sourcePath)) {
      boolean whole = loadFrom(CsvPosition.START, target, content);
      isNewToATarget |= progressOf(target).filter(now -> now.isFrom(sourcePath)).isPresent();
      return whole;
    }
    if (end == InputEnd.GROWING) {
      // It may be in the middle of being copied again, with the same content.
      return false;
    }
    if (!target.hasKey()) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE,
          String.format(
              "the file was changed after it was loaded, and table \"%s\" has no primary key by which"
                  + " to replace its rows: restore or remove the file, and put new rows in a new one",
              target.name()));
    }
    return loadFrom(CsvPosition.START, target, content);
  }

  private boolean loadFrom(CsvPosition from, Target target, FileContent content)
      throws IOException {
    if (from.bytes() == file.sizeBytes()) {
      return true;
    }
    CsvPosition to = format.load(content.stream(), end, from, target).orElse(from);
    if (to.bytes() > from.bytes()) {
      FileProgress progress = new FileProgress(to, content.checksum(to.bytes()), file, sourcePath);
      target.setPosition(file.name(), progress.toBytes());
    }
    return end == InputEnd.FINAL || to.bytes() == file.sizeBytes();
  }
}
