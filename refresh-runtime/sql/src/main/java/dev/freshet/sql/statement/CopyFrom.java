package dev.freshet.sql.statement;

import dev.freshet.data.csv.CsvColumn;
import dev.freshet.data.csv.CsvOptions;
import dev.freshet.data.csv.CsvReader;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.sql.parser.statement.CopyNode;
import dev.freshet.sql.result.Result;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** COPY FROM a file or STDIN. */
final class CopyFrom implements Statement {
  private final CopyNode node;

  CopyFrom(CopyNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public Result execute(StatementContext context) {
    Table table = context.tables().writable(node.table().orElseThrow());
    int[] positions =
        ColumnNames.positionsOrAll(
            node.columns(),
            table.columns().stream().map(Column::name).collect(Collectors.toList()));
    CsvOptions options = CopyOptions.of(node);
    try (InputStream input = open(context, positions.length)) {
      TableWriter writer = context.transaction().insert(table.id());
      try {
        CsvReader reader =
            CsvReader.forCopy(input, options, columnsAt(positions, table), context.zone());
        for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
          context.cancellation().check();
          writer.write(withAllColumns(rows, positions, table));
        }
        return Result.ofCommand("COPY " + writer.finish().inserted());
      } catch (FreshetException e) {
        throw e.in("COPY " + table.name() + node.file().map(file -> " from " + file).orElse(""));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private InputStream open(StatementContext context, int columnCount) throws IOException {
    if (node.file().isEmpty()) {
      return context.client().copyIn(columnCount);
    }
    Path file = context.files().toRead(node.file().get());
    if (Files.isDirectory(file)) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE, "\"" + node.file().get() + "\" is a folder, not a file");
    }
    return Files.newInputStream(file);
  }

  private static List<CsvColumn> columnsAt(int[] positions, Table table) {
    List<CsvColumn> columns = new ArrayList<>();
    for (int position : positions) {
      Column column = table.columns().get(position);
      CsvColumn csvColumn = CsvColumn.of(column.name(), column.type());
      columns.add(column.isNullable() ? csvColumn : csvColumn.notNull());
    }
    return columns;
  }

  /** Puts the columns in the table's order, with nulls for those that the statement leaves out. */
  private static Batch withAllColumns(Batch rows, int[] positions, Table table) {
    Vector[] columns = new Vector[table.columns().size()];
    for (int i = 0; i < positions.length; i++) {
      columns[positions[i]] = rows.column(i);
    }
    Arrays.setAll(
        columns,
        i ->
            columns[i] != null
                ? columns[i]
                : Vector.ofNulls(table.columns().get(i).type(), rows.size()));
    return rows.withColumns(columns);
  }
}
