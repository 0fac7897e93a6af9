package dev.freshet.storage.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.locator.PrimaryKey;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.sort.RowSorter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Keeps one of the rows of each key, in bounded memory. */
final class Winners {
  private final OnDuplicateKey policy;
  private final PrimaryKey key;
  private final KeyCodec keyCodec;

  /** Rows as (key, rank, row), where the row that wins has the lowest rank of its key. */
  private final RowSorter byKeyAndRank;

  private long rowsSeen;
  private byte[] previousKey = new byte[0];

  Winners(WriteTarget target, OnDuplicateKey policy) {
    Table table = target.table();
    if (!table.schema().hasKey()) {
      throw new FreshetException(
          SqlState.INVALID_TABLE_DEFINITION,
          "table \"" + table.name() + "\" has no primary key, so its rows cannot be upserted");
    }
    this.policy = policy;
    key = new PrimaryKey(table.schema());
    keyCodec = new KeyCodec(key.types());
    List<SqlType> keyAndRank = new ArrayList<>(key.types());
    keyAndRank.add(SqlType.BIGINT);
    byKeyAndRank = target.newSorter(keyAndRank, table.schema().types());
  }

  void add(Batch rows) {
    long direction = policy == OnDuplicateKey.OVERWRITE ? -1 : 1;
    long[] ranks = new long[rows.size()];
    Arrays.setAll(ranks, row -> direction * (rowsSeen + row));
    rowsSeen += rows.size();
    Batch ranked = Located.prepend(rows, new FixedVector(rows.size(), ranks, null));
    byKeyAndRank.add(Located.prepend(ranked, key.of(rows).columns()));
  }

  /** Hands over the winners with their weights, by ascending key. Returns how many rows lost. */
  long drain(Consumer<Batch> consumer) {
    long[] losers = {rowsSeen};
    byKeyAndRank.drain(
        sorted -> {
          Batch winners = firstOfEachKey(Located.withoutLeading(sorted, key.types().size() + 1));
          losers[0] -= winners.size();
          if (winners.size() > 0) {
            consumer.accept(winners);
          }
        });
    return losers[0];
  }

  private Batch firstOfEachKey(Batch rows) {
    BytesVector keys = keyCodec.encode(key.of(rows));
    boolean startsNewKey = !Arrays.equals(previousKey, keys.bytes(0));
    previousKey = keys.bytes(keys.size() - 1);
    return rows.filter(row -> row == 0 ? startsNewKey : keys.compare(row - 1, keys, row) != 0);
  }
}
