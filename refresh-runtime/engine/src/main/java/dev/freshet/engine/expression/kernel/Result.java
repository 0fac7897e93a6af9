package dev.freshet.engine.expression.kernel;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.value.Integers;
import dev.freshet.data.value.Interval;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.stream.IntStream;

/** Takes a function's result for each row, and holds it to the range of the result's type. */
public final class Result {
  /** The longest value that a function may grow from shorter ones. */
  private static final int MAX_VALUE_MEBIBYTES = 64;

  private static final int MAX_ELEMENTS = 10_000_000;

  private final SqlType type;
  private final VectorBuilder builder;
  private final ArrayCodec arrays;

  Result(SqlType type, int size) {
    this.type = type;
    arrays = type.isArray() ? new ArrayCodec(type) : null;
    builder = VectorBuilder.of(type, size);
  }

  public VectorBuilder builder() {
    return builder;
  }

  public BytesBuilder bytesBuilder() {
    return (BytesBuilder) builder;
  }

  public void none() {
    builder.appendNull();
  }

  /** The value of an argument of the result's type. */
  public void copy(Arguments in, int argument) {
    builder.append(in.vector(argument), in.index(argument));
  }

  public void truth(boolean value) {
    ((FixedBuilder) builder).appendLong(value ? 1 : 0);
  }

  /** An integer, a date, a time or a timestamp. */
  public void whole(long value) {
    if (type.kind() == TypeKind.DATE) {
      Dates.checkDate(value);
    } else if (!type.kind().isInteger()) {
      Dates.checkTimestamp(value);
    } else if (!Integers.fits(value, type.kind())) {
      throw outOfRange();
    }
    ((FixedBuilder) builder).appendLong(value);
  }

  /** The value as the result's type holds it, which for a real is with fewer digits. */
  public double narrow(double value) {
    return type.kind() == TypeKind.REAL ? (float) value : value;
  }

  public void floating(double value) {
    ((FixedBuilder) builder).appendDouble(narrow(value));
  }

  /** Rounds to the type's scale. */
  public void decimal(BigDecimal value) {
    Decimals.append(value, type, (FixedBuilder) builder);
  }

  public void interval(Interval value) {
    value.appendTo((FixedBuilder) builder);
  }

  /** Null gives SQL's null. */
  public void string(String value) {
    if (value == null) {
      none();
    } else {
      bytesBuilder().appendString(value);
    }
  }

  public void bytes(byte[] value) {
    bytesBuilder().appendBytes(value);
  }

  public void bytes(byte[] data, int from, int to) {
    bytesBuilder().appendBytes(data, from, to);
  }

  /** Takes the elements of one array, which is then given to {@link #array}. */
  public Result newElements() {
    return new Result(type.element(), 4);
  }

  public void array(Result elements) {
    array(elements.builder.build());
  }

  /** An array of these. */
  public void integers(IntStream values) {
    Result elements = newElements();
    values.forEach(elements::whole);
    array(elements);
  }

  public void array(Vector elements) {
    arrays.append(elements, bytesBuilder());
  }

  /**
   * Refuses an array of this many elements, before the memory for them is taken, if it is too long.
   */
  public static void checkElementCount(long count) {
    if (count > MAX_ELEMENTS) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED,
          "a function makes an array or a series of at most " + MAX_ELEMENTS + " elements");
    }
  }

  /** Refuses a result of this length, before the memory for it is taken, if it is too long. */
  public static void checkLength(long bytes) {
    if (bytes > MAX_VALUE_MEBIBYTES << 20) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED,
          "requested length too large: the limit is " + MAX_VALUE_MEBIBYTES + " MiB");
    }
  }

  FreshetException outOfRange() {
    if (type.kind() == TypeKind.NUMERIC) {
      return Decimals.overflow(type);
    }
    if (type.kind().isNumber()) {
      return new FreshetException(SqlState.NUMERIC_OUT_OF_RANGE, type + " out of range");
    }
    return Dates.outOfRange(type.kind().sqlName().split(" ")[0]);
  }
}
