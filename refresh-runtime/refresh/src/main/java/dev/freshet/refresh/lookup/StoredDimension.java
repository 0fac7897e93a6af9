package dev.freshet.refresh.lookup;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.hash.Comparables;
import dev.freshet.engine.hash.KeyTable;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Dimension;
import dev.freshet.storage.TableReader;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A dimension in the warehouse. Few keys go through its locator, and many are met by a scan. */
public final class StoredDimension implements Dimension {
  /** Finding a row by its key takes about as long as scanning this many. */
  private static final int ROWS_PER_KEY = 500;

  /** A smaller table is scanned as quickly as its locator is opened. */
  private static final int MIN_ROWS_FOR_LOCATOR = 20_000;

  private final Transaction transaction;
  private final TableReader reader;
  private final Table table;
  private final Scan scan;

  /** For each column of the primary key, the join's key that equals it, or -1. */
  private final List<Integer> keyPositions = new ArrayList<>();

  /** The transaction's commit does not depend on the table. */
  public StoredDimension(Transaction transaction, TableReader reader, Table table, Lookup lookup) {
    this.transaction = transaction;
    this.reader = reader;
    this.table = table;
    scan = lookup.dimension();
    for (int fieldId : table.schema().keyFieldIds()) {
      int column = scan.fieldIds().indexOf(fieldId);
      keyPositions.add(
          column < 0 || Comparables.changes(scan.types().get(column))
              ? -1
              : lookup
                  .dimensionKeys()
                  .indexOf(new ColumnReference(column, scan.types().get(column))));
    }
  }

  @Override
  public Optional<List<Split>> wholeFor(long lookups) {
    boolean byKey =
        table.schema().hasKey()
            && !keyPositions.contains(-1)
            && table.rowCount() >= Math.max(MIN_ROWS_FOR_LOCATOR, lookups * ROWS_PER_KEY);
    return byKey ? Optional.empty() : Optional.of(reader.scan(table, scan.fieldIds()));
  }

  @Override
  public List<Integer> keyPositions() {
    return keyPositions;
  }

  @Override
  public void find(Batch keys, Replies replies) {
    Optional<List<Split>> located;
    synchronized (transaction) {
      located = transaction.peekKeys(table, scan.fieldIds(), keys);
    }
    if (located.isPresent()) {
      located.get().forEach(split -> split.read(replies::found));
      return;
    }
    List<Integer> columns =
        table.schema().keyFieldIds().stream()
            .map(scan.fieldIds()::indexOf)
            .collect(Collectors.toList());
    KeyTable wanted = new KeyTable(scan.typesAt(columns), keys.size());
    wanted.insert(keys);
    for (Split split : reader.scan(table, scan.fieldIds())) {
      split.read(
          rows -> {
            int[] ids = wanted.find(rows.select(columns));
            replies.found(rows.filter(row -> ids[row] != KeyTable.ABSENT));
          });
    }
  }
}
