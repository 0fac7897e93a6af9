package dev.freshet.sql.result;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/**
 * The outcome of a statement. A command has done its work already; a query does it as its rows are
 * read, and pins a version of the warehouse until it is closed.
 */
public final class Result implements AutoCloseable {
  /** Rows that are computed while they are handed over. */
  public interface Rows {
    void read(Consumer<Batch> consumer);
  }

  private final List<ResultColumn> columns;
  private final Rows rows;
  private final LongFunction<String> tag;
  private final Deque<Runnable> releases = new ArrayDeque<>();

  private boolean wentToClient;

  private Result(List<ResultColumn> columns, Rows rows, LongFunction<String> tag) {
    this.columns = columns;
    this.rows = rows;
    this.tag = tag;
  }

  /** A command that has given its rows to the client by itself. */
  public static Result ofCopyOut(String tag) {
    Result result = ofCommand(tag);
    result.wentToClient = true;
    return result;
  }

  public static Result ofCommand(String tag) {
    return new Result(List.of(), consumer -> {}, rowCount -> tag);
  }

  /** A command that returns rows, unless there are no columns. */
  public static Result ofCommand(String tag, List<ResultColumn> columns, Rows rows) {
    return new Result(columns, rows, rowCount -> tag);
  }

  /** The rows may have any positive weights. */
  public static Result ofQuery(List<ResultColumn> columns, Rows rows) {
    return ofRows("SELECT", columns, rows);
  }

  /** The tag is the verb, and the number of rows. */
  public static Result ofRows(String verb, List<ResultColumn> columns, Rows rows) {
    return new Result(columns, rows, rowCount -> verb + " " + rowCount);
  }

  /** One column of text, with a row for each line. */
  public static Result ofLines(String tag, ResultColumn column, List<String> lines) {
    BytesBuilder values = new BytesBuilder(lines.size());
    lines.forEach(values::appendString);
    Batch batch = Batch.of(lines.size(), values.build());
    return new Result(List.of(column), batch::forEachSlice, rowCount -> tag);
  }

  public boolean hasRows() {
    return !columns.isEmpty();
  }

  public boolean wentToClient() {
    return wentToClient;
  }

  public List<String> columnNames() {
    return columns.stream().map(ResultColumn::name).collect(Collectors.toList());
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  /**
   * Hands over the rows in order, each with the weight 1, one batch at a time. Call it at most
   * once, from any thread. It throws the query's error, or the consumer's.
   */
  public void read(Consumer<Batch> consumer) {
    rows.read(batch -> repeatByWeight(batch, consumer));
  }

  private static void repeatByWeight(Batch batch, Consumer<Batch> consumer) {
    if (batch.weights() == null) {
      batch.forEachSlice(consumer);
      return;
    }
    Batch unweighted = batch.withWeights(null);
    int[] picked = new int[Batch.TARGET_ROWS];
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      for (long left = batch.weight(row); left > 0; left--) {
        picked[count++] = row;
        if (count == picked.length) {
          consumer.accept(unweighted.gather(picked, count));
          count = 0;
        }
      }
    }
    if (count > 0) {
      consumer.accept(unweighted.gather(picked, count));
    }
  }

  /** PostgreSQL's command tag, such as {@code INSERT 0 2}, given how many rows were read. */
  public String tag(long rowsRead) {
    return tag.apply(rowsRead);
  }

  /** Has {@link #close} run the action, once. */
  public Result releasing(Runnable action) {
    releases.add(action);
    return this;
  }

  @Override
  public void close() {
    while (!releases.isEmpty()) {
      releases.removeLast().run();
    }
  }
}
