package dev.freshet.sync.files;

import dev.freshet.data.csv.CsvPosition;
import dev.freshet.data.csv.InputEnd;
import java.nio.file.Path;
import java.util.Optional;

/** One reading of one file. */
public final class FileRead {
  private final String place;
  private final Path path;
  final InputEnd end;
  final CsvPosition from;

  FileRead(String place, Path path, InputEnd end, CsvPosition from) {
    this.place = place;
    this.path = path;
    this.end = end;
    this.from = from;
  }

  /** The file as the user would name it. */
  public String place() {
    return place;
  }

  /** Where its bytes lie, unless they are packed. */
  public Optional<Path> plainPath() {
    return Optional.ofNullable(path);
  }

  String placeOfLine(long line) {
    return place + ": line " + line;
  }
}
