package dev.freshet.sql.parser.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.tree.Name;
import java.util.Optional;
import java.util.Set;

/** A column of CREATE or ALTER TABLE, which may be NOT NULL. */
public final class ColumnDefinition implements TableElement {
  private final Name name;
  private final SqlType type;
  private final ExpressionText defaultValue;
  private final Set<Modifier> modifiers;

  public ColumnDefinition(
      Name name, SqlType type, ExpressionText defaultValue, Set<Modifier> modifiers) {
    this.name = name;
    this.type = type;
    this.defaultValue = defaultValue;
    this.modifiers = Set.copyOf(modifiers);
  }

  public Name name() {
    return name;
  }

  public SqlType type() {
    return type;
  }

  public Optional<ExpressionText> defaultValue() {
    return Optional.ofNullable(defaultValue);
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }
}
