package dev.freshet.connector.debezium;

import dev.freshet.data.type.SqlType;
import dev.freshet.sync.record.Encoding;

/** A column of a source's table. */
public final class SourceColumn {
  private final String name;
  private final String declaration;
  private final SqlType type;
  private final Encoding encoding;
  private final boolean mayFillOldRows;

  /**
   * @param declaration its type, as the source spells it
   * @param mayFillOldRows whether adding it could have given rows a value, of which the log says
   *     nothing
   */
  public SourceColumn(
      String name, String declaration, SqlType type, Encoding encoding, boolean mayFillOldRows) {
    this.name = name;
    this.declaration = declaration;
    this.type = type;
    this.encoding = encoding;
    this.mayFillOldRows = mayFillOldRows;
  }

  public String name() {
    return name;
  }

  public String declaration() {
    return declaration;
  }

  public SqlType type() {
    return type;
  }

  Encoding encoding() {
    return encoding;
  }

  boolean mayFillOldRows() {
    return mayFillOldRows;
  }
}
