package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/** {@code compact(table)}. It changes no row, so it commits apart from the caller's transaction. */
final class Compact implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT);
  }

  @Override
  public void call(
      Warehouse warehouse,
      Transaction transaction,
      Arguments arguments,
      Cancellation cancellation) {
    Table table = new Tables(transaction.current()).existing(Parser.parseName(arguments.text(0)));
    warehouse.upkeep().compact(table.id(), cancellation::check);
  }
}
