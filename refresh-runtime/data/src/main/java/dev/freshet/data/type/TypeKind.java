package dev.freshet.data.type;

/** A SQL type without its modifiers. Each constant says how a vector holds its values. */
public enum TypeKind {
  /** 0 or 1. */
  BOOLEAN("boolean", Form.FIXED),
  SMALLINT("smallint", Form.FIXED),
  INTEGER("integer", Form.FIXED),
  BIGINT("bigint", Form.FIXED),
  /** As {@link #DOUBLE}, of a value that a float holds exactly. */
  REAL("real", Form.FIXED),
  /** The bits of {@link Double#doubleToLongBits}, so there is one NaN. */
  DOUBLE("double precision", Form.FIXED),
  /** The value times ten to the type's scale, in up to 128 bits. */
  NUMERIC("numeric", Form.FIXED),
  /** UTF-8. */
  TEXT("text", Form.BYTES),
  /** UTF-8. */
  VARCHAR("character varying", Form.BYTES),
  /** UTF-8, padded with spaces to the type's length if it has one. */
  CHAR("character", Form.BYTES),
  BYTEA("bytea", Form.BYTES),
  /** Days since 1970-01-01. */
  DATE("date", Form.FIXED),
  /** Microseconds since midnight, up to a whole day. */
  TIME("time without time zone", Form.FIXED),
  /** Microseconds since 1970-01-01 00:00. */
  TIMESTAMP("timestamp without time zone", Form.FIXED),
  /** Microseconds since 1970-01-01 00:00 UTC. */
  TIMESTAMPTZ("timestamp with time zone", Form.FIXED),
  /** Microseconds in the low word; months above days, as two ints, in the high word. */
  INTERVAL("interval", Form.FIXED),
  /** The 36 characters of its text, in lower case. */
  UUID("uuid", Form.BYTES),
  /** UTF-8, as it was given. */
  JSON("json", Form.BYTES),
  /** UTF-8, as PostgreSQL prints it. */
  JSONB("jsonb", Form.BYTES),
  /** As {@code Bitmap} writes it. */
  ROARINGBITMAP("roaringbitmap", Form.BYTES),
  /** The {@code KeyCodec} form of each element, one after another. */
  ARRAY("array", Form.BYTES),
  /** A quoted literal, NULL or parameter that its context has not typed yet. UTF-8. */
  UNKNOWN("unknown", Form.BYTES);

  private enum Form {
    FIXED,
    BYTES
  }

  private final String sqlName;
  private final Form form;

  TypeKind(String sqlName, Form form) {
    this.sqlName = sqlName;
    this.form = form;
  }

  public String sqlName() {
    return sqlName;
  }

  /** True if values are in a {@code FixedVector}, false if in a {@code BytesVector}. */
  public boolean isFixed() {
    return form == Form.FIXED;
  }

  public boolean isInteger() {
    return this == SMALLINT || this == INTEGER || this == BIGINT;
  }

  public boolean isFloat() {
    return this == REAL || this == DOUBLE;
  }

  public boolean isNumber() {
    return isInteger() || isFloat() || this == NUMERIC;
  }

  /** True for the strings in which every character counts, so not for char(n). */
  public boolean isText() {
    return this == TEXT || this == VARCHAR;
  }

  public boolean isString() {
    return isText() || this == CHAR;
  }

  public boolean isJson() {
    return this == JSON || this == JSONB;
  }
}
