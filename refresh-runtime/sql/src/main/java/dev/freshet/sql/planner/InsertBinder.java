package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.statement.InsertNode;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.ValuesList;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** Binds the rows of an INSERT, with all of the table's columns. */
final class InsertBinder {
  private final Planning planning;
  private final TargetTable table;
  private final InsertNode insert;

  /** The value of the one partition that the statement names, which the rows may then leave out. */
  private final Optional<Literal> partition;

  InsertBinder(Planning planning, TargetTable table, InsertNode insert, List<Literal> partitions) {
    partition = partitions.stream().findFirst().filter(only -> partitions.size() == 1);
    this.planning = planning;
    this.table = table;
    this.insert = insert;
  }

  BoundQuery bind(Scope scope) {
    BoundQuery rows =
        insert.rows() instanceof ValuesList
            ? values((ValuesList) insert.rows(), scope)
            : new QueryBinder(planning).bind(insert.rows(), scope);
    List<Integer> targets = new ArrayList<>(targets(rows.outputs.size()));
    List<Expression> values = new ArrayList<>(rows.outputs);
    if (partition.isPresent() && !targets.contains(partitionColumn())) {
      targets.add(partitionColumn());
      values.add(partition.get());
    }
    return new BoundQuery(
        rows.relation,
        table.names,
        planning.at(insert.rows(), () -> table.completed(targets, values)));
  }

  private int partitionColumn() {
    return new PartitionBinder(planning, insert.table()).column();
  }

  private BoundQuery values(ValuesList list, Scope scope) {
    ValuesBinder values = new ValuesBinder(planning, scope);
    List<List<SqlNode>> rows = values.rowsOf(list);
    List<Integer> targets = targets(rows.get(0).size());
    return values.inserted(
        Expressions.map(rows, row -> withDefaults(row, targets)),
        table.scan.table().typesAt(targets),
        (value, column) -> table.assign(value, targets.get(column)));
  }

  private List<SqlNode> withDefaults(List<SqlNode> row, List<Integer> targets) {
    List<SqlNode> values = new ArrayList<>(row.size());
    for (SqlNode value : row) {
      values.add(
          TargetTable.isDefault(value) ? table.defaultOf(targets.get(values.size())) : value);
    }
    return values;
  }

  /**
   * Without a list of columns, the values go to the first ones; fewer than all skip that of a named
   * partition.
   */
  private List<Integer> targets(int width) {
    List<Integer> targets =
        table.positions(
            insert.columns(), SqlState.DUPLICATE_COLUMN, "column \"%s\" specified more than once");
    if (targets.isEmpty()) {
      List<Integer> all = table.allPositions();
      all.removeIf(
          column ->
              partition.isPresent() && width < table.types.size() && column == partitionColumn());
      targets = all.subList(0, Math.min(width, all.size()));
    }
    if (width > targets.size()) {
      SqlNode rows = insert.rows();
      SqlNode surplus =
          rows instanceof ValuesList
              ? Operation.fieldsOf(((ValuesList) rows).operand(0)).get(targets.size())
              : rows;
      throw planning.error(
          SqlState.SYNTAX_ERROR, "INSERT has more expressions than target columns", surplus);
    }
    if (width < targets.size()) {
      throw insert
          .columns()
          .get(width)
          .error(SqlState.SYNTAX_ERROR, "INSERT has more target columns than expressions");
    }
    return targets;
  }
}
