package dev.freshet.engine.hash;

import dev.freshet.data.json.JsonReader;
import dev.freshet.data.json.JsonbOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.value.FlatArrays;
import dev.freshet.data.value.Utf8;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.util.Arrays;

/**
 * Gives values a form in which SQL's equality is equality of bits, and SQL's order is that of the
 * key codec. Most types have it already; but -0 equals 0, a month equals 30 days, a char ignores
 * its trailing spaces, and jsonb has an order of its own.
 */
public final class Comparables {
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final long NEGATIVE_ZERO = Double.doubleToLongBits(-0.0);

  private Comparables() {}

  /** Whether the comparable form of the type's values is another than their own. */
  public static boolean changes(SqlType type) {
    return type.hasEqualVariants() || type.element().kind() == TypeKind.CHAR;
  }

  /** The result is held as the type is, but is only for comparing. */
  public static Vector of(SqlType type, Vector vector) {
    if (!changes(type)) {
      return vector;
    }
    switch (type.kind()) {
      case CHAR:
        return ofChars((BytesVector) vector);
      case JSONB:
        return ofJsonb((BytesVector) vector);
      case ARRAY:
        ArrayCodec codec = new ArrayCodec(type);
        FlatArrays flat = codec.flatten(vector);
        return codec.assemble(flat.withElements(of(type.element(), flat.elements())));
      default:
        return ofFixed(type, (FixedVector) vector);
    }
  }

  private static Vector ofChars(BytesVector chars) {
    int[] ends = new int[chars.size()];
    Arrays.setAll(
        ends, row -> Utf8.endWithoutPadding(chars.data(), chars.start(row), chars.end(row)));
    return new BytesVector(ends.length, chars.data(), chars.starts(), ends, chars.nulls());
  }

  private static Vector ofJsonb(BytesVector documents) {
    BytesBuilder keys = new BytesBuilder(documents.size());
    for (int row = 0; row < documents.size(); row++) {
      if (documents.isNull(row)) {
        keys.appendNull();
      } else {
        keys.appendBytes(JsonbOrder.key(JsonReader.read(documents.string(row))));
      }
    }
    return keys.build();
  }

  private static Vector ofFixed(SqlType type, FixedVector fixed) {
    long[] lows = new long[fixed.size()];
    if (type.kind().isFloat()) {
      Arrays.setAll(lows, row -> fixed.value(row) == NEGATIVE_ZERO ? 0 : fixed.value(row));
      return new FixedVector(fixed.size(), lows, fixed.nulls());
    }
    long[] highs = new long[fixed.size()];
    for (int row = 0; row < lows.length; row++) {
      long days = (fixed.high(row) >> 32) * 30 + (int) fixed.high(row);
      long micros = fixed.value(row);
      lows[row] = days * MICROS_PER_DAY + micros;
      long carry = Long.compareUnsigned(lows[row], micros) < 0 ? 1 : 0;
      highs[row] = Math.multiplyHigh(days, MICROS_PER_DAY) + (micros >> 63) + carry;
    }
    return new FixedVector(fixed.size(), lows, highs, fixed.nulls());
  }
}
