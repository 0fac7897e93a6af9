package dev.freshet.storage.parquet;

import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.nio.ByteBuffer;
import org.apache.parquet.format.SchemaElement;

/** Writes values, none of them null, in Parquet's plain encoding. */
final class PlainEncoder {
  private PlainEncoder() {}

  static void encode(SchemaElement element, Vector values, int from, int to, ByteSink sink) {
    if (values instanceof BytesVector) {
      encodeBytes((BytesVector) values, from, to, sink);
      return;
    }
    FixedVector fixed = (FixedVector) values;
    long[] words = fixed.values();
    ByteBuffer out = sink.reserve((to - from) * Math.max(Long.BYTES, element.getType_length()));
    switch (element.getType()) {
      case BOOLEAN:
        encodeBits(words, from, to, out);
        break;
      case INT32:
        for (int row = from; row < to; row++) {
          out.putInt(Math.toIntExact(words[row]));
        }
        break;
      case FLOAT:
        for (int row = from; row < to; row++) {
          out.putFloat((float) fixed.doubleValue(row));
        }
        break;
      case INT64:
      case DOUBLE:
        for (int row = from; row < to; row++) {
          out.putLong(words[row]);
        }
        break;
      default:
        encodeBigEndian(fixed, from, to, element.getType_length(), out);
    }
  }

  private static void encodeBytes(BytesVector values, int from, int to, ByteSink sink) {
    for (int row = from; row < to; row++) {
      int length = values.length(row);
      sink.reserve(Integer.BYTES + length)
          .putInt(length)
          .put(values.data(), values.start(row), length);
    }
  }

  private static void encodeBits(long[] flags, int from, int to, ByteBuffer out) {
    for (int first = from; first < to; first += Byte.SIZE) {
      long bits = 0;
      for (int row = first; row < Math.min(to, first + Byte.SIZE); row++) {
        bits |= flags[row] << (row - first);
      }
      out.put((byte) bits);
    }
  }

  /** The width is more than one word, and at most two. */
  private static void encodeBigEndian(
      FixedVector values, int from, int to, int widthBytes, ByteBuffer out) {
    int highBytes = widthBytes - Long.BYTES;
    int unusedBits = Long.SIZE - highBytes * Byte.SIZE;
    for (int row = from; row < to; row++) {
      int start = out.position();
      out.putLong(start, Long.reverseBytes(values.high(row) << unusedBits));
      out.putLong(start + highBytes, Long.reverseBytes(values.value(row)));
      out.position(start + widthBytes);
    }
  }
}
