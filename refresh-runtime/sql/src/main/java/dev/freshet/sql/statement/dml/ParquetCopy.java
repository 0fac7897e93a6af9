package dev.freshet.sql.statement.dml;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.Vector;
import dev.freshet.refresh.foreign.ForeignAccess;
import dev.freshet.refresh.foreign.source.Request;
import dev.freshet.sql.planner.PlannedQuery;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.parquet.ParquetWriter;
import dev.freshet.storage.parquet.StoredColumn;
import dev.freshet.storage.write.Rows;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** COPY's rows as Parquet. A file is read from its end, so a stream goes through scratch space. */
final class ParquetCopy {
  private ParquetCopy() {}

  /** Work with a file that does not exist yet. */
  private interface WithFile {
    void run(Path file) throws IOException;
  }

  static void read(
      StatementContext context, InputStream input, List<Column> columns, Consumer<Batch> consumer) {
    Request request =
        new Request(
            columns.stream().map(Column::name).collect(Collectors.toList()),
            columns.stream().map(Column::type).collect(Collectors.toList()),
            context.zone(),
            Optional.empty());
    inScratch(
        context,
        file -> {
          Files.copy(input, file);
          try {
            ForeignAccess.readParquet(file, request).forEach(split -> split.read(consumer));
          } catch (FreshetException e) {
            throw new FreshetException(e.state(), e.getMessage().replace(file + ": ", ""), e);
          }
        });
  }

  /** Returns how many rows it wrote. */
  static long write(StatementContext context, PlannedQuery query, OutputStream output) {
    List<SqlType> types = query.plan().types();
    List<StoredColumn> columns = new ArrayList<>();
    for (String name : query.columnNames()) {
      if (Collections.frequency(query.columnNames(), name) > 1) {
        throw new FreshetException(
            SqlState.DUPLICATE_COLUMN, "column \"" + name + "\" specified more than once");
      }
      SqlType type = types.get(columns.size());
      columns.add(
          new StoredColumn(columns.size() + 1, name, isSpelled(type) ? SqlType.TEXT : type));
    }
    AtomicLong count = new AtomicLong();
    inScratch(
        context,
        file -> {
          try (ParquetWriter writer = ParquetWriter.forData(file, columns)) {
            count.set(
                context.run(query.plan(), rows -> Rows.expand(spell(rows, types), writer::write)));
            writer.finish();
          }
          Files.copy(file, output);
        });
    return count.get();
  }

  /** Other programs would take the stored form of these for numbers or bytes. */
  private static boolean isSpelled(SqlType type) {
    return List.of(TypeKind.TIME, TypeKind.INTERVAL).contains(type.element().kind());
  }

  private static Batch spell(Batch rows, List<SqlType> types) {
    Vector[] columns = rows.columns().clone();
    for (int i = 0; i < columns.length; i++) {
      if (isSpelled(types.get(i))) {
        TextForm form = TextForm.of(types.get(i), ZoneOffset.UTC);
        BytesBuilder texts = new BytesBuilder(rows.size());
        for (int row = 0; row < rows.size(); row++) {
          form.format(columns[i], row, texts);
        }
        columns[i] = texts.build();
      }
    }
    return rows.withColumns(columns);
  }

  private static void inScratch(StatementContext context, WithFile work) {
    try {
      Path folder =
          Files.createTempDirectory(Files.createDirectories(context.services().scratch()), "copy");
      Path file = folder.resolve("rows.parquet");
      try {
        work.run(file);
      } finally {
        Files.deleteIfExists(file);
        Files.delete(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
