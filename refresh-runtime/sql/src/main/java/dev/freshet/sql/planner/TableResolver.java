package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.tree.Name;
import java.util.Optional;
import java.util.function.Function;

/** Finds the tables that a statement names. */
public interface TableResolver {
  /** A resolver that finds tables in its own way, and is otherwise like another. */
  static TableResolver of(TableResolver model, Function<Name, Optional<TableSchema>> finder) {
    return new TableResolver() {
      @Override
      public Optional<TableSchema> find(Name name) {
        return finder.apply(name);
      }

      @Override
      public Optional<String> currentSchema() {
        return model.currentSchema();
      }
    };
  }

  /** The table, or empty if there is none. The planner reports that, and places any error. */
  Optional<TableSchema> find(Name name);

  /** As {@link #find}, for the table that a statement writes, and so need not be able to read. */
  default Optional<TableSchema> findTarget(Name name) {
    return find(name);
  }

  /** A table as it was at a moment, which is a bigint version or a timestamptz. */
  default TableSchema findPast(Name name, Literal moment) {
    throw hasNoPast(name);
  }

  static FreshetException hasNoPast(Name name) {
    return name.error(
        SqlState.WRONG_OBJECT_TYPE, "AS OF needs a stored table, and \"" + name + "\" is not one");
  }

  /** Where a new table goes whose name has no schema, if anywhere. */
  default Optional<String> currentSchema() {
    return Optional.empty();
  }
}
