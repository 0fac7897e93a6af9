package dev.freshet.data.text;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.UUID;

/** How one type is read from text and written as text. Immutable, so threads may share one. */
public abstract class TextForm {
  TextForm() {}

  /** The zone is the one in which a timestamptz is shown, and read if it names none. */
  public static TextForm of(SqlType type, ZoneId zone) {
    switch (type.kind()) {
      case BOOLEAN:
        return new BooleanForm();
      case SMALLINT:
      case INTEGER:
      case BIGINT:
        return new IntegerForm(type.kind());
      case REAL:
      case DOUBLE:
        return new FloatForm(type.kind());
      case NUMERIC:
        return new NumericForm(type);
      case BYTEA:
        return new ByteaForm();
      case DATE:
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return new DateTimeForm(type.kind(), zone);
      case INTERVAL:
        return new IntervalForm();
      case TIME:
        return new TimeForm();
      case UUID:
        return new UuidForm();
      case JSON:
      case JSONB:
        return new JsonForm(type.kind());
      case ROARINGBITMAP:
        return new BitmapForm();
      case ARRAY:
        return new ArrayForm(type, zone);
      default:
        return new StringForm(type);
    }
  }

  /**
   * Appends the value that the text spells to a builder of this type. Text that is no such value,
   * or is out of the type's range or length, throws a {@code FreshetException} and appends nothing.
   */
  public abstract void parse(byte[] utf8, int from, int to, VectorBuilder out);

  public final void parse(String text, VectorBuilder out) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    parse(utf8, 0, utf8.length, out);
  }

  /** As {@link #parse}, but null stands for NULL. */
  public final void parseOrNull(String text, VectorBuilder out) {
    if (text == null) {
      out.appendNull();
    } else {
      parse(text, out);
    }
  }

  /** The text of a row, or null if the row is null. */
  public final String format(Vector vector, int row) {
    return vector.isNull(row) ? null : spell(vector, row);
  }

  /** Appends the text of a row as one value, or a null if the row is null. */
  public final void format(Vector vector, int row, BytesBuilder out) {
    if (vector.isNull(row)) {
      out.appendNull();
    } else {
      spell(vector, row, out);
    }
  }

  abstract String spell(Vector vector, int row);

  void spell(Vector vector, int row, BytesBuilder out) {
    out.appendString(spell(vector, row));
  }
}
