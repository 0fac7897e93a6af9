package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import java.util.List;
import java.util.Optional;

/** ON CONFLICT. */
public final class OnConflict {
  private final List<Name> columns;
  private final Name constraint;
  private final List<Assignment> assignments;

  public OnConflict(List<Name> columns, Name constraint, List<Assignment> assignments) {
    this.columns = List.copyOf(columns);
    this.constraint = constraint;
    this.assignments = List.copyOf(assignments);
  }

  /** The key as its columns, if it is given so. */
  public List<Name> columns() {
    return columns;
  }

  /** The key by its name, if it is given so. */
  public Optional<Name> constraint() {
    return Optional.ofNullable(constraint);
  }

  /** None for DO NOTHING. */
  public List<Assignment> assignments() {
    return assignments;
  }
}
