package dev.freshet.engine.join;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.engine.hash.KeyTable;
import dev.freshet.engine.state.RowBag;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** Rows hashed by their join keys. Without keys, every pair is a candidate. */
public class KeyIndex implements RowIndex {
  private static final int END = -1;

  private final KeyTable keys;
  private final int[] firstRows;
  private final int[] nextRows;

  public KeyIndex(List<SqlType> keyTypes, Batch rows) {
    keys = new KeyTable(keyTypes, rows.size());
    int[] ids = keys.insert(rows);
    firstRows = new int[keys.size()];
    Arrays.fill(firstRows, END);
    nextRows = new int[rows.size()];
    for (int row = rows.size() - 1; row >= 0; row--) {
      nextRows[row] = firstRows[ids[row]];
      firstRows[ids[row]] = row;
    }
  }

  @Override
  public void forEachCandidate(Batch otherRows, Candidates candidates) {
    int[] ids = keys.find(otherRows);
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] != KeyTable.ABSENT) {
        for (int at = firstRows[ids[row]]; at != END; at = nextRows[at]) {
          candidates.add(row, at);
        }
      }
    }
  }

  @Override
  public void readCandidates(RowBag otherSide, BiConsumer<Batch, long[]> consumer) {
    otherSide.scan(keys.keys(), Long.MAX_VALUE, consumer);
  }
}
