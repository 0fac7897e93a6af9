package dev.freshet.sql.planner.lookup;

import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.LookupPolicy;
import dev.freshet.sql.parser.tree.Hint;
import dev.freshet.sql.parser.tree.Name;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The hints of the SELECTs that are being bound. One reaches into its subqueries too. */
public final class LookupHints {
  /** Innermost first. */
  private final Deque<Hint> inScope = new ArrayDeque<>();

  private final Set<Hint> used = new HashSet<>();

  /** Binds a SELECT, which must look up every table that its hints name. */
  public <T> T within(List<Hint> hints, Supplier<T> binding) {
    hints.forEach(HintOptions::tableOf);
    hints.forEach(inScope::push);
    try {
      T bound = binding.get();
      for (Hint hint : hints) {
        if (!used.contains(hint)) {
          Name table = HintOptions.tableOf(hint);
          throw table.error(
              SqlState.UNDEFINED_TABLE,
              "the hint names table \""
                  + table
                  + "\", which the query does not look up with FOR SYSTEM_TIME AS OF PROCTIME()");
        }
      }
      return bound;
    } finally {
      hints.forEach(any -> inScope.pop());
    }
  }

  /** The policy of a lookup whose table goes by these names. */
  public LookupPolicy policyFor(List<String> names) {
    HintOptions options = new HintOptions();
    for (Hint hint : inScope) {
      if (names.stream().anyMatch(HintOptions.tableOf(hint).text().strip()::equalsIgnoreCase)) {
        used.add(hint);
        options.add(hint);
      }
    }
    return options.toPolicy();
  }
}
