package dev.freshet.sql.statement.dml;

import dev.freshet.data.csv.CsvWriter;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.statement.CopyNode;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.PlannedQuery;
import dev.freshet.sql.planner.TableSchema;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.ColumnNames;
import dev.freshet.sql.statement.Effect;
import dev.freshet.sql.statement.Statement;
import dev.freshet.sql.statement.StatementContext;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** COPY of a table or a query TO a file or STDOUT. */
public final class CopyTo implements Statement {
  private final CopyNode node;

  public CopyTo(CopyNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.READS;
  }

  @Override
  public boolean isRepeatable() {
    return false;
  }

  @Override
  public Result execute(StatementContext context) {
    PlannedQuery query =
        node.query().map(context.planner()::query).orElseGet(() -> scanOfTable(context));
    ToLongFunction<OutputStream> writer =
        CopyOptions.isParquet(node)
            ? output -> ParquetCopy.write(context, query, output)
            : textWriter(context, query);
    AtomicLong count = new AtomicLong();
    Consumer<OutputStream> producer = output -> count.set(writer.applyAsLong(output));
    if (node.file().isPresent()) {
      writeFile(context.files().toWrite(node.file().get()), producer);
      return Result.ofCommand("COPY " + count);
    }
    context.client().copyOut(query.columnNames().size(), producer);
    return Result.ofCopyOut("COPY " + count);
  }

  private ToLongFunction<OutputStream> textWriter(StatementContext context, PlannedQuery query) {
    CsvWriter writer =
        CsvWriter.forCopy(
            CopyOptions.of(node), query.columnNames(), query.plan().types(), context.zone());
    return output -> {
      try {
        output.write(writer.header());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return context.run(query.plan(), batch -> writer.write(batch, output));
    };
  }

  private PlannedQuery scanOfTable(StatementContext context) {
    Name name = node.table().orElseThrow();
    TableSchema table = context.tables().readable(name);
    if (table.isView()) {
      throw name.error(
          SqlState.WRONG_OBJECT_TYPE,
          "cannot copy from view \"" + name + "\": use COPY (SELECT ...) TO");
    }
    ColumnNames.positions(node.columns(), table.columns().columnNames());
    return context.planner().query(QueryNode.ofTable(name, node.columns()));
  }

  /** The file appears only when it is whole, so a failed COPY leaves an older one as it was. */
  private static void writeFile(Path file, Consumer<OutputStream> producer) {
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new FreshetException(
            SqlState.WRONG_OBJECT_TYPE,
            "\"" + file + "\" is not a regular file: use COPY TO STDOUT");
      }
      Path target =
          Files.exists(file)
              ? file.toRealPath()
              : file.toAbsolutePath().getParent().toRealPath().resolve(file.getFileName());
      Path draft = target.resolveSibling(".copy-" + UUID.randomUUID());
      try {
        try (OutputStream output = new BufferedOutputStream(Files.newOutputStream(draft))) {
          if (Files.exists(target)) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
          }
          producer.accept(output);
        }
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
