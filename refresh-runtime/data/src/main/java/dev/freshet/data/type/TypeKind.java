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
  BYTEA("bytea", Form.BYTES),
  /** Days since 1970-01-01. */
  DATE("date", Form.FIXED),
  /** Microseconds since 1970-01-01 00:00. */
  TIMESTAMP("timestamp without time zone", Form.FIXED),
  /** Microseconds since 1970-01-01 00:00 UTC. */
  TIMESTAMPTZ("timestamp with time zone", Form.FIXED),
  /** Microseconds in the low word; months above days, as two ints, in the high word. */
  INTERVAL("interval", Form.FIXED),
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

  public boolean isText() {
    return this == TEXT || this == VARCHAR;
  }
}
