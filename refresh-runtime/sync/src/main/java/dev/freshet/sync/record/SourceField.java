package dev.freshet.sync.record;

import dev.freshet.data.type.SqlType;

/** A field of a source's records. */
public final class SourceField {
  /** Holds a number whose source declares no scale: 20 digits before the point, and 18 after. */
  public static final SqlType ANY_NUMBER = SqlType.bareNumeric(18);

  private final String name;
  private final SqlType type;
  private final boolean declared;
  private final Encoding encoding;

  private SourceField(String name, SqlType type, boolean declared, Encoding encoding) {
    this.name = name;
    this.type = type;
    this.declared = declared;
    this.encoding = encoding;
  }

  /** A field whose type the source's schema gives. */
  public static SourceField declared(String name, SqlType type, Encoding encoding) {
    return new SourceField(name, type, true, encoding);
  }

  /** A field without a schema. The type is one that holds the values seen, for a new column. */
  public static SourceField observed(String name, SqlType type, Encoding encoding) {
    return new SourceField(name, type, false, encoding);
  }

  /** The type for a source's decimal. A precision of 0 stands for any. */
  public static SqlType decimal(int precision, int scale) {
    if (precision == 0 || scale < 0) {
      return ANY_NUMBER;
    }
    int digits = Math.max(precision, scale);
    return digits > SqlType.MAX_PRECISION
        ? SqlType.numeric(SqlType.MAX_PRECISION, Math.min(scale, ANY_NUMBER.scale()))
        : SqlType.numeric(digits, scale);
  }

  public String name() {
    return name;
  }

  public SqlType type() {
    return type;
  }

  public boolean isDeclared() {
    return declared;
  }

  public Encoding encoding() {
    return encoding;
  }
}
