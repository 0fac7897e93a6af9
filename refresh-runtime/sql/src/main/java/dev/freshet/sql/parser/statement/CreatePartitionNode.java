package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** CREATE TABLE [IF NOT EXISTS] ... PARTITION OF ... FOR VALUES IN. */
public final class CreatePartitionNode extends StatementNode {
  private final Name table;
  private final Name parent;
  private final List<SqlNode> values;
  private final List<Option> options;
  private final Set<Modifier> modifiers;

  public CreatePartitionNode(
      SourceText source,
      Name table,
      Name parent,
      List<SqlNode> values,
      List<Option> options,
      Set<Modifier> modifiers) {
    super(source);
    this.table = table;
    this.parent = parent;
    this.values = List.copyOf(values);
    this.options = List.copyOf(options);
    this.modifiers = Set.copyOf(modifiers);
  }

  public Name table() {
    return table;
  }

  public Name parent() {
    return parent;
  }

  public List<SqlNode> values() {
    return values;
  }

  public List<Option> options() {
    return options;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
