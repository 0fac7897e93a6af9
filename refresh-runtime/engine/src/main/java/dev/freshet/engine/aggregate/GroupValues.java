package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.hash.KeyTable;
import dev.freshet.engine.run.Sink;
import java.util.List;
import java.util.Optional;

/** An aggregate's arguments, kept row by row because a running state alone cannot follow them. */
interface GroupValues extends AutoCloseable {
  /** Takes rows of a group's keys and then the call's columns. */
  void accept(int worker, Batch rows);

  /** Stores what was taken, and outputs what the accumulator must add: keys, then one value. */
  void finish(Sink output);

  /**
   * After an increment, the results of some groups, which come in stored order, if their
   * accumulators cannot tell.
   */
  Optional<Vector> results(Batch groupKeys);

  @Override
  void close();

  /** For each group, the value that follows its keys in one of the rows; null if none has them. */
  static Vector lookUp(List<SqlType> rowTypes, Batch rows, Batch groupKeys) {
    int keyCount = groupKeys.width();
    KeyTable found = new KeyTable(rowTypes.subList(0, keyCount), rows.size());
    int[] foundIds = found.insert(rows);
    int[] rowOfId = new int[foundIds.length];
    for (int row = 0; row < foundIds.length; row++) {
      rowOfId[foundIds[row]] = row;
    }
    VectorBuilder values = VectorBuilder.of(rowTypes.get(keyCount), groupKeys.size());
    for (int id : found.find(groupKeys)) {
      if (id == KeyTable.ABSENT) {
        values.appendNull();
      } else {
        values.append(rows.column(keyCount), rowOfId[id]);
      }
    }
    return values.build();
  }
}
