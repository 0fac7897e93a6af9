package dev.freshet.data.csv;

import dev.freshet.data.type.SqlType;

/** A column that a reader fills. */
public final class CsvColumn {
  private final String name;
  private final SqlType type;
  private final boolean nullable;

  private CsvColumn(String name, SqlType type, boolean nullable) {
    this.name = name;
    this.type = type;
    this.nullable = nullable;
  }

  public static CsvColumn of(String name, SqlType type) {
    return new CsvColumn(name, type, true);
  }

  /** The same column, in which a null is an error that names its line. */
  public CsvColumn notNull() {
    return new CsvColumn(name, type, false);
  }

  String name() {
    return name;
  }

  SqlType type() {
    return type;
  }

  boolean isNullable() {
    return nullable;
  }
}
