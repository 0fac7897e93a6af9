package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.engine.Engine;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.engine.run.Lookups;
import dev.freshet.engine.run.RunMode;
import dev.freshet.refresh.age.PartitionDays;
import dev.freshet.refresh.prune.PlanSources;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** The runs and writes of one refresh, in its transaction. It counts their rows. */
final class TableUpdate {
  /** About what it takes to compare a recomputed row with the stored ones. */
  private static final long WRITE_NANOS_PER_ROW = 1000;

  private final Transaction transaction;
  private final Engine engine;
  private final Computation computation;
  private final Lookups lookups;
  private final Cancellation cancellation;
  private final long tableId;
  private final long generation;
  private final Set<Partition> discarded = new HashSet<>();
  private WriteCounts written = new WriteCounts(0, 0);
  private long rowsRead;
  private int runs;

  TableUpdate(
      Transaction transaction,
      Table table,
      Engine engine,
      Computation computation,
      Lookups lookups,
      Cancellation cancellation) {
    this.lookups = lookups;
    this.transaction = transaction;
    this.engine = engine;
    this.computation = computation;
    this.cancellation = cancellation;
    tableId = table.id();
    generation = Definition.of(table).generation();
  }

  Transaction transaction() {
    return transaction;
  }

  Computation computation() {
    return computation;
  }

  void checkCancelled() {
    cancellation.check();
  }

  /**
   * Applies the changes to a state that covers some partitions, and to the rows of some of those.
   */
  void increment(Predicate<Partition> inState, Predicate<Partition> kept) {
    TableWriter writer = transaction.applyChange(tableId);
    run(RunMode.INCREMENT, inState, kept, writer::write);
    written = written.plus(writer.finish());
  }

  /** Gives some partitions the rows that the producer hands over, which may be none. */
  void replace(Predicate<Partition> replaced, Consumer<Consumer<Batch>> producer) {
    TableWriter writer = transaction.replacePartitions(tableId, replaced);
    producer.accept(writer::write);
    written = written.plus(writer.finish());
  }

  /** Computes some partitions anew, and leaves the state as it is. */
  void recompute(Predicate<Partition> partitions) {
    replace(partitions, rows -> run(RunMode.QUERY, partitions, partitions, rows));
  }

  /** Runs the query over what some partitions need, and hands over the rows of some. */
  void run(
      RunMode mode,
      Predicate<Partition> needed,
      Predicate<Partition> kept,
      Consumer<Batch> consumer) {
    Plan plan = computation.query().plan();
    PlanSources sources = computation.sources(mode, needed);
    Consumer<Batch> sink = kept == PartitionDays.ALL ? consumer : keeping(kept, consumer);
    runs++;
    StateStore state = mode == RunMode.QUERY ? null : state(mode);
    rowsRead +=
        engine.maintain(
            plan, mode, state, sources.with(lookups), computation.context(), cancellation, sink);
    rowsRead += sources.skippedRows();
  }

  /**
   * How long recomputing would take, with the writing of its rows; empty if longer than allowed.
   */
  Optional<Duration> timeRecomputation(Duration allowed) {
    long start = System.nanoTime();
    AtomicLong rows = new AtomicLong();
    LongSupplier spent = () -> System.nanoTime() - start + rows.get() * WRITE_NANOS_PER_ROW;
    Runnable checkTime =
        () -> {
          if (spent.getAsLong() > allowed.toNanos()) {
            throw Cancellation.byUser();
          }
        };
    try {
      engine.query(
          computation.query().plan(),
          computation.sources(RunMode.QUERY, PartitionDays.ALL)::rows,
          computation.context(),
          cancellation.and(checkTime),
          batch -> rows.addAndGet(batch.size()));
      checkTime.run();
      return Optional.of(Duration.ofNanos(spent.getAsLong()));
    } catch (FreshetException givenUp) {
      checkCancelled();
      return Optional.empty();
    }
  }

  private StateStore state(RunMode mode) {
    return mode == RunMode.INCREMENT
        ? transaction.openState(tableId, generation, TableRefresh.NO_PARTITION)
        : transaction.freshState(tableId, generation, TableRefresh.NO_PARTITION);
  }

  private Consumer<Batch> keeping(Predicate<Partition> kept, Consumer<Batch> consumer) {
    Partitioning partitioning = computation.partitioning();
    return rows -> {
      Partition[] partitions = partitioning.ofRows(rows);
      Arrays.stream(partitions).filter(kept.negate()).forEach(discarded::add);
      Batch wanted = rows.filter(row -> kept.test(partitions[row]));
      if (wanted.size() > 0) {
        consumer.accept(wanted);
      }
    };
  }

  /** The partitions of the rows that runs gave, and that were not kept. */
  Set<Partition> discarded() {
    return discarded;
  }

  int runs() {
    return runs;
  }

  long rowsRead() {
    return rowsRead;
  }

  WriteCounts written() {
    return written;
  }
}
