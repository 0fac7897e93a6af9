package dev.freshet.e2e.fuzz;

import java.util.List;

/** Something that FROM can name: a table, a view, a WITH query, or a whole FROM clause. */
final class Relation {
  final String sql;
  final List<Value> columns;
  /** How many scans of stored tables it stands for, which bounds the number of its rows. */
  final int scans;

  Relation(String sql, List<Value> columns, int scans) {
    this.sql = sql;
    this.columns = columns;
    this.scans = scans;
  }
}
