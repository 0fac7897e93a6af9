package dev.freshet.storage.parquet;

import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.format.SchemaElement;

/** Reads values in Parquet's plain encoding. Byte strings stay where they lie in the page. */
final class PlainDecoder {
  private PlainDecoder() {}

  static Vector decode(SchemaElement element, ByteBuffer in, int count) throws IOException {
    switch (element.getType()) {
      case BYTE_ARRAY:
        return decodeBytes(in, count);
      case FIXED_LEN_BYTE_ARRAY:
        return decodeBigEndian(in, count, element.getType_length());
      default:
        return new FixedVector(count, decodeWords(element, in, count), null);
    }
  }

  private static long[] decodeWords(SchemaElement element, ByteBuffer in, int count)
      throws IOException {
    long[] values = new long[count];
    int start = in.position();
    switch (element.getType()) {
      case BOOLEAN:
        for (int row = 0; row < count; row++) {
          values[row] = in.get(start + (row >>> 3)) >> (row & 7) & 1;
        }
        return values;
      case INT32:
        for (int row = 0; row < count; row++) {
          values[row] = in.getInt(start + row * Integer.BYTES);
        }
        return values;
      case FLOAT:
        for (int row = 0; row < count; row++) {
          values[row] = Double.doubleToLongBits(in.getFloat(start + row * Float.BYTES));
        }
        return values;
      case INT64:
      case DOUBLE:
        in.asLongBuffer().get(values);
        return values;
      default:
        throw new IOException("values of type " + element.getType() + " are not supported");
    }
  }

  private static BytesVector decodeBytes(ByteBuffer in, int count) {
    int[] starts = new int[count];
    int[] ends = new int[count];
    int offset = in.position();
    for (int row = 0; row < count; row++) {
      starts[row] = offset + Integer.BYTES;
      offset += Integer.BYTES + in.getInt(offset);
      ends[row] = offset;
    }
    return new BytesVector(count, in.array(), starts, ends, null);
  }

  private static FixedVector decodeBigEndian(ByteBuffer in, int count, int widthBytes)
      throws IOException {
    int highBytes = widthBytes - Long.BYTES;
    if (highBytes < 1 || highBytes > Long.BYTES) {
      throw new IOException("fixed values of " + widthBytes + " bytes are not supported");
    }
    int unusedBits = Long.SIZE - highBytes * Byte.SIZE;
    FixedBuilder values = new FixedBuilder(count);
    for (int row = 0, start = in.position(); row < count; row++, start += widthBytes) {
      values.appendWide(
          Long.reverseBytes(in.getLong(start)) >> unusedBits,
          Long.reverseBytes(in.getLong(start + highBytes)));
    }
    return values.build();
  }
}
