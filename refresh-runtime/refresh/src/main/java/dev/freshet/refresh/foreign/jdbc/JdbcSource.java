package dev.freshet.refresh.foreign.jdbc;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.Split;
import dev.freshet.refresh.foreign.source.Address;
import dev.freshet.refresh.foreign.source.Condition;
import dev.freshet.refresh.foreign.source.ForeignSource;
import dev.freshet.refresh.foreign.source.Request;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * A table of an outside database. Its queries ask for only the columns and rows that are wanted.
 */
public final class JdbcSource implements ForeignSource {
  /** Counting would cost a scan. A large guess keeps the table out of a join's hash table. */
  private static final long ASSUMED_ROWS = 1_000_000;

  private final ScanSession session;
  private final String table;
  private final List<RemoteColumn> columns;

  public JdbcSource(ScanSession session, Address address) {
    this.session = session;
    table =
        address.option("schema_name").map(schema -> session.quote(schema) + ".").orElse("")
            + session.quote(address.tableName());
    columns =
        session.query("SELECT * FROM " + table + " WHERE 1 = 0", List.of(), RemoteColumn::allOf);
  }

  @Override
  public String latestSnapshot() {
    return "";
  }

  @Override
  public List<Split> rows(String snapshot, Request request) {
    List<String> names = columns.stream().map(RemoteColumn::name).collect(Collectors.toList());
    List<RemoteColumn> wanted =
        request.names().stream()
            .map(name -> columns.get(Address.require(names, name)))
            .collect(Collectors.toList());
    List<String> quoted =
        wanted.stream().map(column -> session.quote(column.name())).collect(Collectors.toList());
    List<Object> parameters = new ArrayList<>();
    String sql =
        String.format(
            "SELECT %s FROM %s%s",
            quoted.isEmpty() ? "1" : String.join(", ", quoted),
            table,
            request
                .condition(
                    part ->
                        wanted.get(part.column()).canTest(part, request.types().get(part.column())))
                .map(condition -> " WHERE " + spell(condition, quoted, parameters))
                .orElse(""));
    return List.of(
        Split.reading(
            ASSUMED_ROWS,
            consumer ->
                session.query(sql, parameters, rows -> read(rows, request, wanted, consumer))));
  }

  private static String spell(Condition condition, List<String> columns, List<Object> parameters) {
    String operator = " " + condition.operator().sql() + " ";
    if (!condition.parts().isEmpty()) {
      return condition.parts().stream()
          .map(part -> spell(part, columns, parameters))
          .collect(Collectors.joining(operator, "(", ")"));
    }
    condition.values().forEach(value -> parameters.add(RemoteColumn.parameterFor(value)));
    String marks = String.join(", ", Collections.nCopies(condition.values().size(), "?"));
    return columns.get(condition.column()) + operator + (marks.isEmpty() ? "" : "(" + marks + ")");
  }

  private Void read(
      ResultSet result, Request request, List<RemoteColumn> wanted, Consumer<Batch> consumer)
      throws SQLException {
    List<RemoteColumn.Copier> copiers = new ArrayList<>();
    for (int i = 0; i < wanted.size(); i++) {
      copiers.add(wanted.get(i).copier(request.types().get(i), session.isPostgres()));
    }
    BatchBuilder rows = new BatchBuilder(request.types(), Batch.TARGET_ROWS);
    while (result.next()) {
      for (int i = 0; i < copiers.size(); i++) {
        try {
          copiers.get(i).copy(result, i + 1, rows.column(i));
        } catch (FreshetException e) {
          throw e.in("column " + request.names().get(i));
        }
      }
      rows.endRow(1);
      if (rows.size() == Batch.TARGET_ROWS) {
        consumer.accept(rows.build());
        rows = new BatchBuilder(request.types(), Batch.TARGET_ROWS);
      }
    }
    rows.build().forEachSlice(consumer);
    return null;
  }
}
