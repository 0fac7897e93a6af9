package dev.freshet.sql.planner;

import dev.freshet.sql.parser.tree.Name;
import java.util.Optional;

/** Finds the tables that a statement names. */
public interface TableResolver {
  /** The table, or empty if there is none. The planner reports that, and places any error. */
  Optional<TableSchema> find(Name name);

  /** Where a new table goes whose name has no schema, if anywhere. */
  default Optional<String> currentSchema() {
    return Optional.empty();
  }
}
