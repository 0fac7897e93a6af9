package dev.freshet.storage.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Parquet's mix of repeated and bit-packed runs, used for null flags and dictionary indexes. */
final class HybridEncoding {
  /** The decoder loads whole words, so its input must be followed by this many readable bytes. */
  static final int PADDING_BYTES = Long.BYTES;

  private static final int GROUP_VALUES = 8;

  private HybridEncoding() {}

  /** Writes one run: repeated if all the values are equal, else bit-packed. */
  static void encode(int[] values, int from, int to, int bitWidth, ByteSink sink) {
    if (from == to) {
      return;
    }
    if (Arrays.equals(values, from, to - 1, values, from + 1, to)) {
      encodeRepeated(values[from], to - from, bitWidth, sink);
      return;
    }
    int groups = (to - from + GROUP_VALUES - 1) / GROUP_VALUES;
    writeVarint(groups << 1 | 1, sink);
    ByteBuffer out = sink.reserve(groups * bitWidth);
    int end = out.position() + groups * bitWidth;
    long pending = 0;
    int pendingBits = 0;
    for (int i = from; i < to; i++) {
      pending |= (long) values[i] << pendingBits;
      pendingBits += bitWidth;
      if (pendingBits >= Integer.SIZE) {
        out.putInt((int) pending);
        pending >>>= Integer.SIZE;
        pendingBits -= Integer.SIZE;
      }
    }
    for (; out.position() < end; pending >>>= Byte.SIZE) {
      out.put((byte) pending);
    }
  }

  /** Writes levels after their length in bytes. */
  static void encodeLevels(int[] levels, int bitWidth, ByteSink page) {
    int start = page.size();
    page.reserve(Integer.BYTES).putInt(0);
    encode(levels, 0, levels.length, bitWidth, page);
    page.putIntAt(start, page.size() - start - Integer.BYTES);
  }

  static void decodeLevels(ByteBuffer page, int bitWidth, int[] levels, int count) {
    int end = page.getInt() + page.position();
    decode(page, bitWidth, levels, count);
    page.position(end);
  }

  static void encodeRepeated(int value, int count, int bitWidth, ByteSink sink) {
    writeVarint(count << 1, sink);
    for (int shift = 0; shift < bitWidth; shift += Byte.SIZE) {
      sink.write(value >>> shift);
    }
  }

  /** Whether the next {@code count} one-bit values are a single run of ones. Consumes nothing. */
  static boolean isRunOfOnes(ByteBuffer in, int count) {
    int start = in.position();
    boolean ones = readVarint(in) == count << 1 && in.get() == 1;
    in.position(start);
    return ones;
  }

  static void decode(ByteBuffer in, int bitWidth, int[] values, int count) {
    int done = 0;
    while (done < count) {
      int header = readVarint(in);
      int length = header >>> 1;
      if ((header & 1) == 0) {
        int value = 0;
        for (int shift = 0; shift < bitWidth; shift += Byte.SIZE) {
          value |= (in.get() & 0xff) << shift;
        }
        int end = done + Math.min(length, count - done);
        Arrays.fill(values, done, end, value);
        done = end;
      } else {
        int end = done + (int) Math.min((long) length * GROUP_VALUES, count - done);
        unpack(in, bitWidth, values, done, end);
        in.position(in.position() + length * bitWidth);
        done = end;
      }
    }
  }

  private static void unpack(ByteBuffer in, int bitWidth, int[] values, int from, int to) {
    long mask = (1L << bitWidth) - 1;
    long bit = (long) in.position() * Byte.SIZE;
    int i = from;
    // One load has at least 57 usable bits, which is four of the usual, narrow values.
    for (; bitWidth <= 14 && i + 4 <= to; i += 4, bit += 4L * bitWidth) {
      long word = in.getLong((int) (bit >>> 3)) >>> (bit & 7);
      values[i] = (int) (word & mask);
      values[i + 1] = (int) (word >>> bitWidth & mask);
      values[i + 2] = (int) (word >>> 2 * bitWidth & mask);
      values[i + 3] = (int) (word >>> 3 * bitWidth & mask);
    }
    for (; i < to; i++, bit += bitWidth) {
      values[i] = (int) (in.getLong((int) (bit >>> 3)) >>> (bit & 7) & mask);
    }
  }

  private static void writeVarint(int value, ByteSink sink) {
    int rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      sink.write(rest | 0x80);
    }
    sink.write(rest);
  }

  private static int readVarint(ByteBuffer in) {
    int value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7f) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
