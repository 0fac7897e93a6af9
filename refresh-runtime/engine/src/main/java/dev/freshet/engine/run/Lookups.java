package dev.freshet.engine.run;

import dev.freshet.data.key.StateStore;
import dev.freshet.engine.plan.Lookup;
import java.time.Instant;
import java.util.Optional;

/** What the lookup joins of a plan need in a run, and where they report. */
public interface Lookups {
  /**
   * The rows that they have seen, each with what it was joined to. Unlike the operators' state,
   * this cannot be computed again, so it serves runs of every mode.
   */
  StateStore matches();

  /** The caller closes it. */
  Dimension open(Lookup lookup);

  /** Each join calls this once in a run. The next retry is that of any of its rows, new or old. */
  void report(long changeInRowsWaiting, long rowsGivenUp, Optional<Instant> nextRetry);
}
