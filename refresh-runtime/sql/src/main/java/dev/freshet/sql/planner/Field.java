package dev.freshet.sql.planner;

import dev.freshet.engine.expression.ColumnReference;
import java.util.Set;

/** A column under a name by which a query can read it. */
final class Field {
  /** The table or alias that it is of; null for the merged column of a USING. */
  final String table;

  final String name;
  final ColumnReference column;

  /** The primary key of its table, which determines it. Empty if there is none. */
  final Set<ColumnReference> key;

  /** Whether it is the one result of a function in FROM, for which the alias too is a name. */
  final boolean isWholeRow;

  Field(String table, String name, ColumnReference column, Set<ColumnReference> key) {
    this(table, name, column, key, false);
  }

  private Field(
      String table,
      String name,
      ColumnReference column,
      Set<ColumnReference> key,
      boolean isWholeRow) {
    this.isWholeRow = isWholeRow;
    this.table = table;
    this.name = name;
    this.column = column;
    this.key = key;
  }

  Field renamed(String newTable, String newName) {
    return new Field(newTable, newName, column, key, isWholeRow);
  }

  Field asWholeRow() {
    return new Field(table, name, column, key, true);
  }

  @Override
  public String toString() {
    return table == null ? name : table + "." + name;
  }
}
