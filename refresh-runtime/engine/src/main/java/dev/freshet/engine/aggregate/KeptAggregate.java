package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.hash.Comparables;
import dev.freshet.engine.plan.Aggregate;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.run.RunMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An aggregate as it is computed. Rows are grouped by the comparable forms of their keys, and some
 * of those, such as an interval's, are not values. Such a key is shown as the least of its
 * spellings in the group.
 */
final class KeptAggregate {
  private final Aggregate plan;
  private final int[] shownColumns;

  KeptAggregate(Aggregate asked, RunMode mode) {
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : asked.calls()) {
      boolean mayLoseValues =
          mode != RunMode.QUERY
              && call.function().upkeep() == AggregateFunction.Upkeep.DISTINCT_VALUES;
      calls.add(
          mayLoseValues
              ? new AggregateCall(
                  call.function(), AggregateCall.Quantifier.DISTINCT, call.arguments())
              : call);
    }
    shownColumns = IntStream.range(0, asked.types().size()).toArray();
    int keyCount = asked.keys().size();
    for (int key = 0; key < keyCount; key++) {
      SqlType type = asked.types().get(key);
      if (type.hasEqualVariants() && !type.kind().isFloat()) {
        shownColumns[key] = keyCount + calls.size();
        calls.add(
            new AggregateCall(
                AggregateFunction.MIN,
                AggregateCall.Quantifier.ALL,
                asked.keys().subList(key, key + 1)));
      }
    }
    plan = new Aggregate(asked.input(), asked.keys(), calls);
  }

  /** The form by which a key is grouped. */
  static Vector groupKey(SqlType type, Vector values) {
    return type.hasEqualVariants() ? Comparables.of(type, values) : values;
  }

  Aggregate plan() {
    return plan;
  }

  /** The columns that were asked for, from rows of {@link #plan}. */
  Batch shown(Batch rows) {
    return rows.select(shownColumns);
  }
}
