package dev.freshet.server.wire;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.value.FlatArrays;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.catalog.WireType;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneId;
import java.util.stream.IntStream;

/** Arrays in PostgreSQL's binary format: a header, and then each element after its length. */
final class BinaryArray {
  private static final int NULL_LENGTH = -1;
  private static final int FIRST_INDEX = 1;

  private BinaryArray() {}

  static BytesVector encode(SqlType type, Vector column) {
    FlatArrays arrays = new ArrayCodec(type).flatten(column);
    BytesVector elements = BinaryForm.encode(type.element(), arrays.elements());
    BytesBuilder encoded = new BytesBuilder(column.size());
    for (int row = 0; row < arrays.size(); row++) {
      if (arrays.isNull(row)) {
        encoded.appendNull();
      } else {
        append(
            WireType.oidOf(type.element()), elements, arrays.start(row), arrays.end(row), encoded);
      }
    }
    return encoded.build();
  }

  private static void append(
      int elementOid, BytesVector elements, int from, int to, BytesBuilder encoded) {
    long length =
        (5L + to - from) * Integer.BYTES
            + IntStream.range(from, to).mapToLong(elements::length).sum();
    ByteBuffer out = ByteBuffer.wrap(encoded.beginValue(length)).position(encoded.usedBytes());
    boolean hasNulls = IntStream.range(from, to).anyMatch(elements::isNull);
    out.putInt(from < to ? 1 : 0).putInt(hasNulls ? 1 : 0).putInt(elementOid);
    if (from < to) {
      out.putInt(to - from).putInt(FIRST_INDEX);
    }
    for (int i = from; i < to; i++) {
      if (elements.isNull(i)) {
        out.putInt(NULL_LENGTH);
      } else {
        out.putInt(elements.length(i)).put(elements.data(), elements.start(i), elements.length(i));
      }
    }
    encoded.endValue(out.position());
  }

  static Literal decode(SqlType type, byte[] bytes, ZoneId zone) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    VectorBuilder elements = VectorBuilder.of(type.element(), 0);
    try {
      for (int left = readCount(type, in); left > 0; left--) {
        elements.append(readElement(type, in, zone).value(), 0);
      }
    } catch (BufferUnderflowException cutShort) {
      throw BinaryForm.malformed(type);
    }
    if (in.hasRemaining()) {
      throw BinaryForm.malformed(type);
    }
    BytesBuilder array = new BytesBuilder(1);
    new ArrayCodec(type).append(elements.build(), array);
    return new Literal(type, array.build());
  }

  private static int readCount(SqlType type, ByteBuffer in) {
    int dimensions = in.getInt();
    // The elements themselves show whether any is null.
    in.getInt();
    if (dimensions > 1) {
      throw SqlType.nestedArray();
    }
    if (dimensions < 0 || in.getInt() != WireType.oidOf(type.element())) {
      throw BinaryForm.malformed(type);
    }
    int count = dimensions == 0 ? 0 : in.getInt();
    if (count < 0 || dimensions == 1 && in.getInt() != FIRST_INDEX) {
      throw BinaryForm.malformed(type);
    }
    return count;
  }

  private static Literal readElement(SqlType type, ByteBuffer in, ZoneId zone) {
    int length = in.getInt();
    if (length == NULL_LENGTH) {
      return Literal.ofNull(type.element());
    }
    if (length < 0 || length > in.remaining()) {
      throw BinaryForm.malformed(type);
    }
    byte[] value = new byte[length];
    in.get(value);
    Expression element =
        Casts.assignment(BinaryForm.decode(type.element(), value, zone), type.element());
    return Constants.evaluate(element, new EvaluationContext(Instant.EPOCH, zone));
  }
}
