package dev.freshet.engine.sort;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import java.util.List;

/**
 * Cuts a sorted stream to a span of ranks within each group. A row of weight 3 takes three ranks.
 */
public final class Ranker {
  private final KeyCodec groupCodec;
  private final long firstRank;
  private final long endRank;
  private BytesVector lastGroups;
  private int lastRow;
  private long rank;

  /** Groups are told apart by the leading columns. Ranks count from 0; the end is exclusive. */
  public Ranker(List<SqlType> groupTypes, long firstRank, long endRank) {
    groupCodec = new KeyCodec(groupTypes);
    this.firstRank = firstRank;
    this.endRank = endRank;
  }

  /** What is kept of the stream's next rows. */
  public Batch keep(Batch rows) {
    BytesVector groups = groupCodec.encode(rows.leading(groupCodec.types().size()));
    long[] weights = new long[rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      if (lastGroups != null && groups.compare(row, lastGroups, lastRow) != 0) {
        rank = 0;
      }
      lastGroups = groups;
      lastRow = row;
      long next = rank + Math.max(0, rows.weight(row));
      weights[row] = Math.max(0, Math.min(next, endRank) - Math.max(rank, firstRank));
      rank = next;
    }
    return rows.withWeights(weights).filter(row -> weights[row] != 0);
  }

  /** Whether the stream can give nothing more. */
  public boolean isDone() {
    return groupCodec.types().isEmpty() && rank >= endRank;
  }
}
