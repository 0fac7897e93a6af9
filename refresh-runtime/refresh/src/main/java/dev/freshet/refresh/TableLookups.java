package dev.freshet.refresh;

import dev.freshet.data.key.StateStore;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.run.Dimension;
import dev.freshet.engine.run.Lookups;
import dev.freshet.refresh.lookup.StoredDimension;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Serves the lookup joins of one refresh, and adds up what they report. */
final class TableLookups implements Lookups {
  /** The matches are a state of their own. It has no generation, as it may outlast one. */
  private static final String STATE = "lookups";

  private final Transaction transaction;
  private final Table table;
  private final SourceTables sources;
  private final ZoneId zone;
  private final long givenUpBefore;

  private long rowsWaiting;
  private long rowsGivenUp;
  private Optional<Instant> nextRetry = Optional.empty();
  private boolean hasRun;

  TableLookups(Transaction transaction, Table table, SourceTables sources, ZoneId zone) {
    this.transaction = transaction;
    this.table = table;
    this.sources = sources;
    this.zone = zone;
    LookupLedger.dropObsolete(transaction, table);
    rowsWaiting = LookupLedger.of(table).map(LookupLedger::rowsWaiting).orElse(0L);
    givenUpBefore = LookupLedger.of(table).map(LookupLedger::rowsGivenUp).orElse(0L);
  }

  @Override
  public StateStore matches() {
    return transaction.openState(table.id(), 0, STATE);
  }

  @Override
  public Dimension open(Lookup lookup) {
    Table dimension = sources.table(lookup.dimension());
    return dimension.isForeign()
        ? sources.foreign().open(dimension, lookup, zone)
        : new StoredDimension(transaction, sources.reader(), dimension, lookup);
  }

  @Override
  public void report(long changeInRowsWaiting, long newlyGivenUp, Optional<Instant> due) {
    hasRun = true;
    rowsWaiting += changeInRowsWaiting;
    rowsGivenUp += newlyGivenUp;
    nextRetry = Stream.concat(nextRetry.stream(), due.stream()).min(Comparator.naturalOrder());
  }

  /** After the refresh's runs. */
  void store() {
    if (hasRun) {
      new LookupLedger(
              Definition.of(table).generation(),
              rowsWaiting,
              givenUpBefore + rowsGivenUp,
              nextRetry)
          .store(transaction, table.id());
    }
  }

  long rowsWaiting() {
    return rowsWaiting;
  }

  /** In this refresh. */
  long rowsGivenUp() {
    return rowsGivenUp;
  }
}
