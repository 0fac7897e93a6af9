package dev.freshet.sql.procedure;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.Backfill;
import dev.freshet.refresh.age.PartitionDays;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.catalog.Table;
import java.util.List;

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
