package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import java.util.List;
import java.util.Optional;

/** A PRIMARY KEY, from a column constraint or a table constraint. */
public final class KeyDefinition {
  private final Name name;
  private final List<Name> columns;

  public KeyDefinition(Name name, List<Name> columns) {
    this.name = name;
    this.columns = List.copyOf(columns);
  }

  /** The name after CONSTRAINT. */
  public Optional<Name> name() {
    return Optional.ofNullable(name);
  }

  public List<Name> columns() {
    return columns;
  }
}
