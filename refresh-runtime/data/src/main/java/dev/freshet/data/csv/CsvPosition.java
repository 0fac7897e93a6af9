package dev.freshet.data.csv;

/** A place between two records: the bytes and the line breaks before it. */
public final class CsvPosition {
  public static final CsvPosition START = new CsvPosition(0, 0);

  private final long bytes;
  private final long lines;

  public CsvPosition(long bytes, long lines) {
    this.bytes = bytes;
    this.lines = lines;
  }

  public long bytes() {
    return bytes;
  }

  public long lines() {
    return lines;
  }
}
