package dev.freshet.cli.console;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Locale;

/**
 * Shows how much of a stream has been read, on one line of a terminal that it clears at the end.
 */
final class ProgressStream extends FilterInputStream {
  /** Less than this is typed by hand, or over at once. */
  private static final long MIN_BYTES = 64 << 10;

  private static final long INTERVAL_NANOS = 100_000_000;
  private static final double MEBIBYTE = 1 << 20;
  private static final String ERASE_TO_END = "\033[K";

  private final PrintWriter terminal;
  private final String label;
  private final long totalBytes;
  private long bytes;
  private long shownAtNanos;
  private boolean isShown;

  /** The total is 0 if it is not known. */
  ProgressStream(InputStream input, PrintWriter terminal, String label, long totalBytes) {
    super(input);
    this.terminal = terminal;
    this.label = label;
    this.totalBytes = totalBytes;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    bytes += Math.max(0, count);
    if (bytes >= MIN_BYTES
        && (!isShown || count < 0 || System.nanoTime() - shownAtNanos > INTERVAL_NANOS)) {
      isShown = true;
      shownAtNanos = System.nanoTime();
      show(label + ": " + amount());
    }
    return count;
  }

  private String amount() {
    return totalBytes == 0
        ? String.format(Locale.ROOT, "%.1f MiB", bytes / MEBIBYTE)
        : String.format(
            Locale.ROOT,
            "%d%% (%.1f of %.1f MiB)",
            100 * bytes / totalBytes,
            bytes / MEBIBYTE,
            totalBytes / MEBIBYTE);
  }

  private void show(String line) {
    terminal.print("\r" + line + ERASE_TO_END);
    terminal.flush();
  }

  @Override
  public void close() throws IOException {
    if (isShown) {
      show("");
    }
    super.close();
  }
}
