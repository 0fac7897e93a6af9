package dev.freshet.storage.catalog;

import dev.freshet.data.type.SqlType;
import java.util.Objects;

/** A column. Files and plans know it by its field id, which its table gives it and never reuses. */
public final class Column {
  private final int fieldId;
  private final String name;
  private final SqlType type;
  private final boolean nullable;

  private Column(int fieldId, String name, SqlType type, boolean nullable) {
    this.fieldId = fieldId;
    this.name = name;
    this.type = type;
    this.nullable = nullable;
  }

  /** A column that takes nulls, and has no field id yet. */
  public static Column of(String name, SqlType type) {
    return new Column(0, name, type, true);
  }

  /** The same column, but NOT NULL. */
  public Column notNull() {
    return new Column(fieldId, name, type, false);
  }

  public Column nullable() {
    return new Column(fieldId, name, type, true);
  }

  public Column renamed(String newName) {
    return new Column(fieldId, newName, type, nullable);
  }

  public Column withFieldId(int newFieldId) {
    return new Column(newFieldId, name, type, nullable);
  }

  public int fieldId() {
    return fieldId;
  }

  public String name() {
    return name;
  }

  public SqlType type() {
    return type;
  }

  public boolean isNullable() {
    return nullable;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Column)) {
      return false;
    }
    Column column = (Column) other;
    return fieldId == column.fieldId
        && name.equals(column.name)
        && type.equals(column.type)
        && nullable == column.nullable;
  }

  @Override
  public int hashCode() {
    return Objects.hash(fieldId, name, type, nullable);
  }

  @Override
  public String toString() {
    return name + " " + type + (nullable ? "" : " NOT NULL");
  }
}
