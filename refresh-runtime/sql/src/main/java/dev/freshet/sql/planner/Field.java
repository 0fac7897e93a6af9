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

  Field(String table, String name, ColumnReference column, Set<ColumnReference> key) {
    this.table = table;
    this.name = name;
    this.column = column;
    this.key = key;
  }

  @Override
  public String toString() {
    return table == null ? name : table + "." + name;
  }
}
