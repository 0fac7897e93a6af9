package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Dates;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Scan;
import dev.freshet.sql.planner.TableSchema;
import dev.freshet.storage.Past;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The past states of tables that one statement reads. Each gets an id of its own, for scans. */
public final class PastTables {
  /** Ids descend from here, below those of the system tables. */
  private static final long FIRST_ID = -1000;

  private final Reader reader;
  private final Map<Long, Table> byId = new HashMap<>();

  /** Runs a search of the past within a transaction. */
  public interface Reader {
    Table read(Function<Past, Table> search);
  }

  public PastTables(Reader reader) {
    this.reader = reader;
  }

  /** The state that a scan reads, if it is a past one. */
  public Optional<Table> of(Scan scan) {
    return Optional.ofNullable(byId.get(scan.tableId()));
  }

  /** A table at a moment, which is a bigint version or a timestamptz. */
  public static Table at(Past past, TableName name, Literal moment) {
    long value = ((FixedVector) moment.value()).value(0);
    Table table =
        moment.type().equals(SqlType.BIGINT)
            ? past.table(name, value)
            : past.table(name, Dates.dateTime(value).toInstant(ZoneOffset.UTC));
    if (table.isView()) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is a view, which has no versions");
    }
    return table;
  }

  /** The check is given the table as it was. */
  TableSchema find(TableName name, Literal moment, Consumer<Table> check) {
    Table table = reader.read(past -> at(past, name, moment));
    check.accept(table);
    if (table.isView()) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE, "AS OF needs a stored table, and \"" + name + "\" is a view");
    }
    long id = FIRST_ID - byId.size();
    byId.put(id, table);
    Scan columns =
        new Scan(
            id,
            name.toString(),
            table.schema().fieldIds(),
            table.schema().names(),
            table.schema().types());
    return new TableSchema(columns, Tables.keyOf(table), table.rowCount());
  }
}
