package dev.freshet.engine.run;

import dev.freshet.data.vector.Split;
import dev.freshet.engine.plan.Scan;
import java.util.List;

/** The rows of the tables that a plan scans. */
public interface Sources {
  /** All rows, as of this run. */
  List<Split> rows(Scan scan);

  /** What has changed since the run before. Only an increment asks; by default, nothing. */
  default List<Split> changes(Scan scan) {
    return List.of();
  }
}
