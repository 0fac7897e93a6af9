package dev.freshet.sql.procedure;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.Backfill;
import dev.freshet.refresh.age.PartitionDays;
import dev.freshet.sql.logical.LogicalTables;
import dev.freshet.sql.logical.PhysicalTables;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** {@code backfill(table [, first_day, last_day])}. The table's refreshes do the work. */
final class RequestBackfill implements Procedure {
  private final boolean namesDays;

  RequestBackfill(int argumentCount) {
    namesDays = argumentCount > 1;
  }

  @Override
  public List<SqlType> parameterTypes() {
    return namesDays ? List.of(SqlType.TEXT, SqlType.DATE, SqlType.DATE) : List.of(SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    Optional<Table> logical = logicalTable(context, arguments);
    if (logical.isEmpty()) {
      backfillDynamic(context, arguments);
    } else if (namesDays) {
      LogicalTables.backfill(
          context.transaction(),
          logical.get(),
          LocalDate.ofEpochDay(arguments.number(1)),
          LocalDate.ofEpochDay(arguments.number(2)),
          Instant.now());
    } else {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "the backfill of a logical table needs a first and a last date");
    }
  }

  /** The head of the table that the first argument names, for one who may change its rows. */
  static Optional<Table> logicalTable(StatementContext context, Arguments arguments) {
    return Arguments.reading(
        "the table's name",
        () -> {
          Name name = Parser.parseName(arguments.text(0));
          Table table =
              context
                  .tables()
                  .permitted(
                      name,
                      context.tables().named(name),
                      Privilege.INSERT,
                      Privilege.UPDATE,
                      Privilege.DELETE);
          return PhysicalTables.headOf(context.transaction().current(), table);
        });
  }

  private void backfillDynamic(StatementContext context, Arguments arguments) {
    Table table =
        Arguments.reading(
            "the table's name",
            () -> context.tables().refreshable(Parser.parseName(arguments.text(0))));
    long firstDay = namesDays ? arguments.number(1) : PartitionDays.EVER;
    long lastDay = namesDays ? arguments.number(2) : PartitionDays.UNDATED;
    if (firstDay > lastDay) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "the first day of a backfill must not be after its last");
    }
    Backfill.request(context.transaction(), table, firstDay, lastDay);
  }
}
