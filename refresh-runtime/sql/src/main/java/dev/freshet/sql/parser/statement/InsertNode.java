package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** INSERT INTO and INSERT OVERWRITE. */
public final class InsertNode extends ChangeNode {
  private final List<PartitionName> partitions;
  private final Set<Modifier> modifiers;
  private final List<Name> columns;
  private final SqlNode rows;
  private final OnConflict onConflict;

  public InsertNode(
      SourceText source,
      Clauses clauses,
      List<PartitionName> partitions,
      List<Name> columns,
      SqlNode rows,
      OnConflict onConflict,
      Set<Modifier> modifiers) {
    super(source, clauses);
    this.partitions = List.copyOf(partitions);
    this.modifiers = Set.copyOf(modifiers);
    this.columns = List.copyOf(columns);
    this.rows = rows;
    this.onConflict = onConflict;
  }

  /** The plain INSERT of a query's rows. */
  public static InsertNode of(Name table, QueryNode query) {
    Clauses clauses = new Clauses();
    clauses.table(table);
    return new InsertNode(
        query.source(), clauses, List.of(), List.of(), query.tree(), null, Set.of());
  }

  public boolean overwrites() {
    return modifiers.contains(Modifier.OVERWRITE);
  }

  /** Empty if the statement names none. */
  public List<PartitionName> partitions() {
    return partitions;
  }

  /** Empty if the statement lists none. */
  public List<Name> columns() {
    return columns;
  }

  /** A query, which may be VALUES. DEFAULT VALUES arrives as {@code VALUES (DEFAULT)}. */
  public SqlNode rows() {
    return rows;
  }

  public Optional<OnConflict> onConflict() {
    return Optional.ofNullable(onConflict);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
