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

  /** Only a plan with a lookup join asks. */
  default Lookups lookups() {
    throw new IllegalStateException("a lookup join runs only in a refresh");
  }

  /** The same rows, for a plan that may have lookup joins. */
  default Sources with(Lookups lookups) {
    Sources tables = this;
    return new Sources() {
      @Override
      public List<Split> rows(Scan scan) {
        return tables.rows(scan);
      }

      @Override
      public List<Split> changes(Scan scan) {
        return tables.changes(scan);
      }

      @Override
      public Lookups lookups() {
        return lookups;
      }
    };
  }
}
