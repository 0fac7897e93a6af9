package dev.freshet.sql.statement.dml;

import dev.freshet.data.csv.CsvColumn;
import dev.freshet.data.csv.CsvOptions;
import dev.freshet.data.csv.CsvReader;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.parser.statement.CopyNode;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.ColumnNames;
import dev.freshet.sql.statement.Effect;
import dev.freshet.sql.statement.Statement;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.access.Privilege;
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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** COPY FROM a file or STDIN. */
public final class CopyFrom implements Statement {
  private final CopyNode node;

  public CopyFrom(CopyNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public Result execute(StatementContext context) {
    Destination destination =
        Destination.of(context, node.table().orElseThrow(), Set.of(Privilege.INSERT));
    Table table = destination.table();
    int[] positions = ColumnNames.positionsOrAll(node.columns(), table.schema().names());
    Optional<CsvOptions> options =
        CopyOptions.isParquet(node) ? Optional.empty() : Optional.of(CopyOptions.of(node));
    Optional<SuppliedRows> incomplete = completion(context, positions, table);
    try (InputStream input = open(context, positions.length)) {
      TableWriter writer = destination.guard(context.transaction().insert(table.id()));
      try {
        Consumer<Batch> store =
            rows -> {
              context.cancellation().check();
              incomplete.ifPresentOrElse(
                  rest -> rest.pass(rows, writer::write), () -> writer.write(rows));
            };
        List<Column> columns =
            Arrays.stream(positions).mapToObj(table.columns()::get).collect(Collectors.toList());
        if (options.isPresent()) {
          CsvReader reader =
              CsvReader.forCopy(input, options.get(), asCsv(columns), context.zone());
          Stream.generate(reader::next).takeWhile(Objects::nonNull).forEachOrdered(store);
        } else {
          ParquetCopy.read(context, input, columns, store);
        }
        incomplete.ifPresent(rows -> rows.drain(writer::write));
        return Result.ofCommand("COPY " + writer.finish().inserted());
      } catch (FreshetException e) {
        throw e.in("COPY " + table.name() + node.file().map(file -> " from " + file).orElse(""));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private InputStream open(StatementContext context, int columnCount) throws IOException {
    Client client = context.client();
    String label = "COPY " + node.table().orElseThrow();
    if (node.file().isEmpty()) {
      return client.withProgress(client.copyIn(columnCount), label, 0);
    }
    Path file = context.files().toRead(node.file().get());
    if (Files.isDirectory(file)) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE, "\"" + node.file().get() + "\" is a folder, not a file");
    }
    long size = file.toFile().length();
    return client.withProgress(Files.newInputStream(file), label, size);
  }

  private static List<CsvColumn> asCsv(List<Column> stored) {
    List<CsvColumn> columns = new ArrayList<>();
    for (Column column : stored) {
      CsvColumn csvColumn = CsvColumn.of(column.name(), column.type());
      columns.add(column.isNullable() ? csvColumn : csvColumn.notNull());
    }
    return columns;
  }

  /** Unless rows come whole and in the table's order, what puts them so and adds the defaults. */
  private Optional<SuppliedRows> completion(
      StatementContext context, int[] positions, Table table) {
    if (Arrays.equals(positions, IntStream.range(0, table.columns().size()).toArray())) {
      return Optional.empty();
    }
    List<Integer> given = Arrays.stream(positions).boxed().collect(Collectors.toList());
    Plan plan =
        context.planner().columns(node.source()).completed(node.table().orElseThrow(), given);
    return Optional.of(new SuppliedRows(context, plan));
  }
}
