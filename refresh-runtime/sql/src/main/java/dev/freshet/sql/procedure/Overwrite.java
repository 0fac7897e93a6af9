package dev.freshet.sql.procedure;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.statement.InsertNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.statement.dml.Destination;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;

/** The table and the query that an overwriting procedure is given as text. */
final class Overwrite {
  private final Destination destination;
  private final Plan rows;

  Overwrite(StatementContext context, String table, String query) {
    Name name = Arguments.reading("the table's name", () -> Parser.parseName(table));
    destination =
        Arguments.reading(
            "the table's name", () -> Destination.of(context, name, Privilege.TO_REPLACE_ROWS));
    rows =
        Arguments.reading(
            "the query",
            () -> context.planner().insert(InsertNode.of(name, Parser.parseQuery(query))).rows());
  }

  Destination destination() {
    return destination;
  }

  /** Whole rows of the table. */
  Plan rows() {
    return rows;
  }

  /** Refuses a table that has none. */
  Partitioning partitioning() {
    Table table = destination.table();
    return table
        .schema()
        .partitioning()
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.WRONG_OBJECT_TYPE, "\"" + table.name() + "\" is not partitioned"));
  }
}
