package dev.freshet.engine.sort;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.state.RowOrder;

/** Cuts a sorted stream of arranged rows to a span of ranks within each group. */
public final class Ranker {
  private final RowOrder order;
  private final KeyCodec codec;
  private final Sort.Ranking ranking;
  private final long firstRank;
  private final long endRank;
  private final KeyChanges groups = new KeyChanges();
  private final KeyChanges peers = new KeyChanges();
  /** The rows of this group so far. A row of weight 3 is three. */
  private long passed;

  private long peerRank;

  private Ranker(Sort plan, long firstRank) {
    order = new RowOrder(plan.types(), plan.groupKeys(), plan.keys());
    codec = order.codec();
    ranking = plan.ranking();
    this.firstRank = firstRank;
    endRank = plan.endRank();
  }

  /** Keeps the rows that the sort outputs. */
  public static Ranker ofResult(Sort plan) {
    return new Ranker(plan, plan.offset());
  }

  /** Keeps the rows that the result can depend on. */
  static Ranker ofCandidates(Sort plan) {
    return new Ranker(plan, 0);
  }

  /** What is kept of the stream's next rows. */
  public Batch keep(Batch rows) {
    BytesVector groupKeys = codec.encode(rows.leading(order.groupKeyCount()));
    BytesVector peerKeys =
        ranking == Sort.Ranking.ROW_NUMBER
            ? null
            : codec.encode(rows.leading(order.peerKeyCount()));
    long[] weights = new long[rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      if (groups.changesAt(groupKeys, row)) {
        passed = 0;
        peerRank = -1;
      }
      // Within a refresh, a row's delete may be stored a moment before its insert.
      long weight = Math.max(0, rows.weight(row));
      if (peerKeys == null) {
        weights[row] =
            Math.max(0, Math.min(passed + weight, endRank) - Math.max(passed, firstRank));
      } else {
        if (peers.changesAt(peerKeys, row)) {
          peerRank = ranking == Sort.Ranking.RANK ? passed : peerRank + 1;
        }
        weights[row] = peerRank < endRank ? weight : 0;
      }
      passed += weight;
    }
    return rows.withWeights(weights).filter(row -> weights[row] != 0);
  }

  /** Whether the stream can give nothing more. */
  public boolean isDone() {
    return order.groupKeyCount() == 0
        && (ranking == Sort.Ranking.ROW_NUMBER ? passed : peerRank) >= endRank;
  }

  /** Notices where a key differs from the one before it, also across batches. */
  private static final class KeyChanges {
    private BytesVector lastKeys;
    private int lastRow;

    boolean changesAt(BytesVector keys, int row) {
      boolean changes = lastKeys == null || keys.compare(row, lastKeys, lastRow) != 0;
      lastKeys = keys;
      lastRow = row;
      return changes;
    }
  }
}
