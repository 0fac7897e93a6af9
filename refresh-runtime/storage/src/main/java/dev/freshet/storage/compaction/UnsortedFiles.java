package dev.freshet.storage.compaction;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Split;
import dev.freshet.storage.Clustering;
import dev.freshet.storage.TableReader;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.RowHistory;
import dev.freshet.storage.catalog.Table;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the data files that were written before their table had its present order. */
public final class UnsortedFiles {
  private final KeyCodec codec;
  private byte[] lastKey = new byte[0];
  private boolean isSorted = true;

  private UnsortedFiles(KeyCodec codec) {
    this.codec = codec;
  }

  /** Their ids. This reads the sort columns of all files. */
  public static Set<Long> of(Table table, TableReader reader, Runnable checkCancelled) {
    List<Column> order =
        Clustering.of(table).stream().map(table.columns()::get).collect(Collectors.toList());
    List<Integer> fieldIds = order.stream().map(Column::fieldId).collect(Collectors.toList());
    KeyCodec codec = new KeyCodec(order.stream().map(Column::type).collect(Collectors.toList()));
    Set<Long> unsorted = new HashSet<>();
    for (DataFile file :
        order.isEmpty() ? List.<DataFile>of() : table.rows().liveFiles().dataFiles()) {
      UnsortedFiles check = new UnsortedFiles(codec);
      for (Split split : reader.scan(withOnly(file, table), fieldIds)) {
        checkCancelled.run();
        split.read(check::follow);
        if (!check.isSorted) {
          unsorted.add(file.id());
          break;
        }
      }
    }
    return unsorted;
  }

  private static Table withOnly(DataFile file, Table table) {
    RowChange change = RowChange.between(FileSet.EMPTY, new FileSet(List.of(file), List.of()));
    return table.toBuilder().rows(RowHistory.startingWith(change, 0)).build();
  }

  private void follow(Batch sortColumns) {
    BytesVector keys = codec.encode(sortColumns);
    isSorted &= Arrays.compareUnsigned(lastKey, keys.bytes(0)) <= 0;
    for (int row = 1; row < keys.size(); row++) {
      isSorted &= keys.compare(row - 1, keys, row) <= 0;
    }
    lastKey = keys.bytes(keys.size() - 1);
  }
}
