package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;

/** REFRESH DYNAMIC TABLE. */
public final class RefreshNode extends StatementNode {
  private final Name table;
  private final List<PartitionName> partitions;

  public RefreshNode(SourceText source, Name table, List<PartitionName> partitions) {
    super(source);
    this.partitions = List.copyOf(partitions);
    this.table = table;
  }

  public Name table() {
    return table;
  }

  /** Empty if the statement names none. */
  public List<PartitionName> partitions() {
    return partitions;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
