package dev.freshet.sql.parser.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.tree.Name;
import java.util.Set;

/** A column of CREATE TABLE, which may be NOT NULL. */
public final class ColumnDefinition {
  private final Name name;
  private final SqlType type;
  private final Set<Modifier> modifiers;

  public ColumnDefinition(Name name, SqlType type, Set<Modifier> modifiers) {
    this.name = name;
    this.type = type;
    this.modifiers = Set.copyOf(modifiers);
  }

  public Name name() {
    return name;
  }

  public SqlType type() {
    return type;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }
}
