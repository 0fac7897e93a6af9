package dev.freshet.sql.planner;

import dev.freshet.sql.parser.statement.QueryNode;

/** The query that a view stands for, with the resolver of the names in it. */
public final class ViewQuery {
  final QueryNode query;
  final TableResolver tables;

  public ViewQuery(QueryNode query, TableResolver tables) {
    this.query = query;
    this.tables = tables;
  }
}
