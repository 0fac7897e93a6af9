package dev.freshet.engine.expression;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A constant, held as a vector of one row. */
public final class Literal extends Expression {
  private final Vector value;

  public Literal(SqlType type, Vector value) {
    super(type);
    this.value = value;
  }

  public static Literal ofNull(SqlType type) {
    return new Literal(type, Vector.ofNulls(type, 1));
  }

  public static Literal of(SqlType type, long value) {
    return new Literal(type, new FixedVector(1, new long[] {value}, null));
  }

  /** A constant of type text, varchar or unknown. */
  public static Literal of(SqlType type, String value) {
    BytesBuilder builder = new BytesBuilder(1);
    builder.appendString(value);
    return new Literal(type, builder.build());
  }

  public Vector value() {
    return value;
  }

  public boolean isNull() {
    return value.isNull(0);
  }

  /** The value's text form, in UTC, or null. */
  public String text() {
    return TextForm.of(type(), ZoneOffset.UTC).format(value, 0);
  }

  /** The value in the form of {@link KeyCodec}, which is exact for every type. */
  public byte[] encoded() {
    return new KeyCodec(List.of(type())).encode(Batch.of(1, value)).bytes(0);
  }

  @Override
  public Expression replaceColumns(Function<ColumnReference, Expression> replacement) {
    return this;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Literal
        && type().equals(((Literal) other).type())
        && Arrays.equals(encoded(), ((Literal) other).encoded());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(encoded());
  }
}
