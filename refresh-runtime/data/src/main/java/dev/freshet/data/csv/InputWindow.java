package dev.freshet.data.csv;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The part of a stream that is in memory: from the current record on. */
final class InputWindow {
  /** The longest record, line break included. It bounds what a stray quote can swallow. */
  static final int MAX_RECORD_BYTES = 16 << 20;

  private static final int INITIAL_BYTES = 256 << 10;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  private final InputStream input;
  private byte[] bytes;
  private int start;
  private int end;
  private long discardedBytes;
  private boolean drained;

  InputWindow(InputStream input) {
    this.input = input;
    this.bytes = new byte[INITIAL_BYTES];
    fill();
    if (end >= 2 && (bytes[0] & 0xfe) == 0xfe && (bytes[0] ^ bytes[1]) == 1) {
      throw new FreshetException(
          SqlState.INVALID_ENCODING, "the file is in UTF-16 or UTF-32: save it as UTF-8");
    }
    if (Arrays.equals(
        bytes, 0, BYTE_ORDER_MARK.length, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length)) {
      start = BYTE_ORDER_MARK.length;
    }
  }

  InputWindow(byte[] whole) {
    input = InputStream.nullInputStream();
    bytes = whole;
    end = whole.length;
    drained = true;
  }

  /** A copy of what is in memory, to be read on trial. */
  InputWindow sample() {
    return new InputWindow(Arrays.copyOfRange(bytes, start, end));
  }

  byte[] bytes() {
    return bytes;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /** Whether the stream has nothing beyond the window. */
  boolean isDrained() {
    return drained;
  }

  /** Where the window starts in the stream. */
  long offset() {
    return discardedBytes + start;
  }

  void consumeTo(int index) {
    start = index;
  }

  /** Moves forward to an offset in the stream, or to its end. */
  void skipTo(long offset) {
    while (offset > discardedBytes + end && !drained) {
      start = end;
      fill();
    }
    start = (int) Math.max(start, Math.min(end, offset - discardedBytes));
  }

  /** Reads more, which moves every index. Returns false if the window is as large as allowed. */
  boolean fill() {
    int kept = end - start;
    if (kept > MAX_RECORD_BYTES) {
      return false;
    }
    byte[] target =
        kept < bytes.length ? bytes : new byte[Math.min(kept * 2, MAX_RECORD_BYTES + 1)];
    System.arraycopy(bytes, start, target, 0, kept);
    bytes = target;
    discardedBytes += start;
    start = 0;
    try {
      end = kept + input.readNBytes(bytes, kept, bytes.length - kept);
    } catch (IOException e) {
      throw new FreshetException(SqlState.IO_ERROR, "cannot read: " + e.getMessage(), e);
    }
    drained = end < bytes.length;
    return true;
  }
}
