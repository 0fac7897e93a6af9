package dev.freshet.storage.locator;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.sort.SortSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** For a table without a key: one entry for each stored row, made of the row and its location. */
final class RowLocator extends Locator {
  private static final byte[] NO_VALUE = new byte[0];

  private final KeyCodec rowCodec;
  private final KeyCodec entryCodec;

  RowLocator(Table table, StateStore store, SortSpace space) {
    super(table, store, space);
    rowCodec = new KeyCodec(table.schema().types());
    List<SqlType> entryTypes = new ArrayList<>(rowCodec.types());
    entryTypes.addAll(Located.TYPES);
    entryCodec = new KeyCodec(entryTypes);
  }

  @Override
  public void take(Batch rows, Consumer<Batch> consumer) {
    BytesVector prefixes = rowCodec.encode(rows);
    long[] wanted = rows.negate().weights();
    // A row may stand for any number of copies, so they are taken in rounds of bounded size.
    int firstUnfinished = 0;
    while (firstUnfinished < wanted.length) {
      Round round = new Round(prefixes, wanted, firstUnfinished);
      round.run();
      int count = round.entryKeys.size();
      if (count == 0) {
        throw missingRow();
      }
      remove(round.entryKeys.build());
      Batch taken = rows.withWeights(null).gather(round.takenRows, count);
      consumer.accept(Located.prepend(taken, round.locations.build().columns()));
      while (firstUnfinished < wanted.length && wanted[firstUnfinished] == 0) {
        firstUnfinished++;
      }
    }
  }

  @Override
  void encodeEntries(Batch located, BytesBuilder entryKeys, BytesBuilder entryValues) {
    entryCodec.encode(
        Located.prepend(Located.locations(located), Located.rows(located).columns()), entryKeys);
    for (int row = 0; row < located.size(); row++) {
      entryValues.appendBytes(NO_VALUE);
    }
  }

  @Override
  void checkNew(BytesVector entryKeys) {
    // Equal rows are allowed, and their locations keep their entries apart.
  }

  /** One scan, which counts down {@code wanted} as it finds copies. */
  private final class Round {
    private static final int MAX_ENTRIES = 16 * Batch.TARGET_ROWS;

    private final BytesVector prefixes;
    private final long[] wanted;
    private final int firstRow;
    private final BytesBuilder entryKeys = new BytesBuilder(0);
    private final BatchBuilder locations = new BatchBuilder(Located.TYPES, 0);
    private int[] takenRows;

    Round(BytesVector prefixes, long[] wanted, int firstRow) {
      this.prefixes = prefixes;
      this.wanted = wanted;
      this.firstRow = firstRow;
    }

    void run() {
      int[] rows =
          IntStream.range(firstRow, wanted.length).filter(row -> wanted[row] > 0).toArray();
      takenRows = new int[rows.length];
      store.scan(prefixes.gather(rows, rows.length), (index, key, value) -> take(rows[index], key));
    }

    private boolean take(int row, byte[] entryKey) {
      int count = entryKeys.size();
      if (count == MAX_ENTRIES) {
        return false;
      }
      if (count == takenRows.length) {
        takenRows = Arrays.copyOf(takenRows, 2 * count);
      }
      takenRows[count] = row;
      entryKeys.appendBytes(entryKey);
      LOCATION.decode(entryKey, prefixes.length(row), locations);
      locations.endRow(1);
      return --wanted[row] > 0;
    }
  }
}
