package dev.freshet.storage.catalog;

import java.util.Objects;

/** A table's schema and name, exactly as stored: letter case was settled by whoever parsed them. */
public final class TableName {
  public static final String DEFAULT_SCHEMA = "public";

  private final String schema;
  private final String name;

  public TableName(String schema, String name) {
    this.schema = Objects.requireNonNull(schema);
    this.name = Objects.requireNonNull(name);
  }

  /** A name in the default schema. */
  public static TableName of(String name) {
    return new TableName(DEFAULT_SCHEMA, name);
  }

  /** The reverse of {@link #toString}: what stands before the first dot, if any, is the schema. */
  public static TableName parse(String text) {
    int dot = text.indexOf('.');
    return dot <= 0 || dot == text.length() - 1
        ? of(text)
        : new TableName(text.substring(0, dot), text.substring(dot + 1));
  }

  public String schema() {
    return schema;
  }

  public String name() {
    return name;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof TableName
        && schema.equals(((TableName) other).schema)
        && name.equals(((TableName) other).name);
  }

  @Override
  public int hashCode() {
    return schema.hashCode() * 31 + name.hashCode();
  }

  /** The name as people read it: unquoted, and without the default schema. */
  @Override
  public String toString() {
    return schema.equals(DEFAULT_SCHEMA) ? name : schema + "." + name;
  }
}
