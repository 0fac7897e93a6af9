package dev.freshet.storage.log;

import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Json;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.SharedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the versions that are kept, from the oldest on. */
public final class Archive {
  static final Pattern FLOOR_CHECKPOINT = Pattern.compile("(\\d{1,18})\\.floor\\.json");

  private final Layout layout;

  public Archive(Layout layout) {
    this.layout = layout;
  }

  /** The oldest version that can be read. */
  public WarehouseVersion oldest() {
    Path missing = null;
    while (true) {
      Map.Entry<Long, Path> newest = numbered(layout.checkpoints(), FLOOR_CHECKPOINT).lastEntry();
      if (newest == null) {
        return WarehouseVersion.EMPTY;
      }
      Path file = newest.getValue();
      try {
        return DeltaReader.apply(
            WarehouseVersion.EMPTY, newest.getKey(), file, Files.readAllBytes(file));
      } catch (IOException perhapsReplaced) {
        if (file.equals(missing)) {
          throw SharedFiles.failure("read", file, perhapsReplaced);
        }
        missing = file;
      }
    }
  }

  /** The following version, which must exist. */
  public WarehouseVersion next(WarehouseVersion version) {
    Path delta = layout.version(version.number() + 1);
    return DeltaReader.apply(version, version.number() + 1, delta, content(delta));
  }

  /** The version of a number, which must exist; or the start, if that is later. */
  public WarehouseVersion advance(WarehouseVersion start, long number) {
    WarehouseVersion version = start;
    long step = Checkpoints.KEPT_INTERVAL_VERSIONS;
    for (long kept = number - number % step; kept > version.number(); kept -= step) {
      Path checkpoint = layout.checkpoint(kept);
      if (Files.exists(checkpoint)) {
        version = DeltaReader.apply(WarehouseVersion.EMPTY, kept, checkpoint, content(checkpoint));
      }
    }
    while (version.number() < number) {
      version = next(version);
    }
    return version;
  }

  /** The number of the version that was the newest at a time, held between two versions. */
  public long numberAt(Instant time, WarehouseVersion first, WarehouseVersion last) {
    long low = first.number();
    long high = last.number();
    while (low < high) {
      long middle = (low + high + 1) >>> 1;
      Path delta = layout.version(middle);
      if (Json.read(delta, content(delta), DeltaReader::time).isAfter(time)) {
        high = middle - 1;
      } else {
        low = middle;
      }
    }
    return low;
  }

  private static byte[] content(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw SharedFiles.failure("read", file, e);
    }
  }

  /** The files of a folder by the number in their names, which is the pattern's first group. */
  static NavigableMap<Long, Path> numbered(Path folder, Pattern names) {
    NavigableMap<Long, Path> files = new TreeMap<>();
    try {
      for (Path file : SharedFiles.list(folder)) {
        Matcher name = names.matcher(file.getFileName().toString());
        if (name.matches()) {
          files.put(Long.parseLong(name.group(1)), file);
        }
      }
    } catch (IOException e) {
      throw SharedFiles.failure("read", folder, e);
    }
    return files;
  }
}
