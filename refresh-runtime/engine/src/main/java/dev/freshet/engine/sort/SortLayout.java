package dev.freshet.engine.sort;

import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.hash.KeyedLayout;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.plan.SortKey;
import dev.freshet.engine.state.StateTable;
import java.util.ArrayList;
import java.util.List;

/** The total order of a {@link Sort}: its group keys, its sort keys, and then all other columns. */
final class SortLayout {
  private final Sort plan;
  private final KeyedLayout layout;
  private final List<SortOrder> orders;

  SortLayout(Sort plan) {
    this.plan = plan;
    List<Integer> keys = new ArrayList<>(plan.groupKeys());
    orders = new ArrayList<>(StateTable.ascending(keys.size()));
    for (SortKey key : plan.keys()) {
      keys.add(key.column());
      orders.add(key.order());
    }
    layout = new KeyedLayout(plan.types(), keys);
    orders.addAll(StateTable.ascending(layout.types().size() - keys.size()));
  }

  KeyedLayout columns() {
    return layout;
  }

  List<SqlType> types() {
    return layout.types();
  }

  List<SortOrder> orders() {
    return orders;
  }

  int groupKeyCount() {
    return plan.groupKeys().size();
  }

  /** How many rows of each group the result can depend on. */
  long depth() {
    return plan.endRank();
  }

  /** Keeps the rows that the sort outputs. */
  Ranker resultRanker() {
    return new Ranker(types().subList(0, groupKeyCount()), plan.offset(), depth());
  }

  /** Keeps the rows that the result can depend on. */
  Ranker candidateRanker() {
    return new Ranker(types().subList(0, groupKeyCount()), 0, depth());
  }
}
