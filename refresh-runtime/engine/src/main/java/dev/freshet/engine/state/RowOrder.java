package dev.freshet.engine.state;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.hash.KeyedLayout;
import dev.freshet.engine.plan.SortKey;
import dev.freshet.engine.run.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A total order of rows: by their group keys, their sort keys, and then all other columns. */
public final class RowOrder {
  private final KeyedLayout layout;
  private final int groupKeyCount;
  private final List<SortOrder> orders;

  public RowOrder(List<SqlType> types, List<Integer> groupKeys, List<SortKey> sortKeys) {
    groupKeyCount = groupKeys.size();
    List<Integer> keys = new ArrayList<>(groupKeys);
    orders = new ArrayList<>(StateTable.ascending(keys.size()));
    for (SortKey key : sortKeys) {
      keys.add(key.column());
      orders.add(key.order());
    }
    layout = new KeyedLayout(types, keys);
    orders.addAll(StateTable.ascending(layout.types().size() - keys.size()));
  }

  /** Puts the columns in the order in which they are compared. */
  public Batch arrange(Batch original) {
    return layout.arrange(original);
  }

  public Batch restore(Batch arranged) {
    return layout.restore(arranged);
  }

  /** The types of arranged rows. */
  public List<SqlType> types() {
    return layout.types();
  }

  public int groupKeyCount() {
    return groupKeyCount;
  }

  /** The leading columns on which peers agree: the group keys and the sort keys. */
  public int peerKeyCount() {
    return layout.keyCount();
  }

  public KeyCodec codec() {
    return new KeyCodec(types(), orders);
  }

  /** A new state table for arranged rows, in which each group's rows lie together. */
  public RowBag newBag(Run run) {
    return new RowBag(run, types(), orders, groupKeyCount);
  }

  /** Where each group of some sorted rows starts, and then where the last one ends. */
  public int[] groupStarts(Batch sorted) {
    return starts(sorted.leading(groupKeyCount));
  }

  /** As {@link #groupStarts}, for each run of peers. */
  public int[] peerStarts(Batch sorted) {
    return starts(sorted.leading(peerKeyCount()));
  }

  private int[] starts(Batch keys) {
    BytesVector encoded = codec().encode(keys);
    return IntStream.rangeClosed(0, keys.size())
        .filter(
            row -> row == 0 || row == keys.size() || encoded.compare(row - 1, encoded, row) != 0)
        .toArray();
  }
}
