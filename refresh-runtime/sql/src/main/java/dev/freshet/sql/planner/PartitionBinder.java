package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.statement.PartitionName;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** Works out the values that a statement names partitions by, in the partition column's type. */
final class PartitionBinder {
  private final Planning planning;
  private final Name table;
  private final TableSchema schema;

  PartitionBinder(Planning planning, Name table) {
    this(planning, table, planning.target(table));
  }

  PartitionBinder(Planning planning, Name table, TableSchema schema) {
    this.planning = planning;
    this.table = table;
    this.schema = schema;
  }

  /** The position of the partition column. It refuses a table that has none. */
  int column() {
    return schema
        .partitionColumn()
        .orElseThrow(
            () -> table.error(SqlState.WRONG_OBJECT_TYPE, "\"" + table + "\" is not partitioned"));
  }

  private String columnName() {
    return schema.columns().columnNames().get(column());
  }

  List<Literal> named(List<PartitionName> names) {
    for (PartitionName name : names) {
      if (!name.column().text().equals(columnName())) {
        throw name.column()
            .error(
                SqlState.INVALID_COLUMN_REFERENCE,
                String.format(
                    "\"%s\" is partitioned by \"%s\", not by \"%s\"",
                    table, columnName(), name.column()));
      }
    }
    return values(Expressions.map(names, PartitionName::value));
  }

  List<Literal> values(List<SqlNode> nodes) {
    ExpressionBinder binder =
        new ExpressionBinder(planning, Scope.TOP.inner(FromItem.NONE, "a partition's value"));
    return Expressions.map(
        nodes,
        (SqlNode node) ->
            planning.constant(
                binder.bind(node), schema.columns().types().get(column()), "a partition", node));
  }

  /**
   * What picks a child's rows out of its parent's, which have these columns. For others, nothing.
   */
  List<Expression> conditions(List<ColumnReference> columns) {
    List<Expression> matches =
        Expressions.map(
            schema.partitionValues(), (Literal value) -> matches(columns.get(column()), value));
    return matches.isEmpty() ? List.of() : List.of(Conditions.or(matches));
  }

  private static Expression matches(ColumnReference column, Literal value) {
    return value.isNull() ? Conditions.isNull(column) : Functions.call("=", column, value);
  }
}
