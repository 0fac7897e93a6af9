package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.parser.tree.Select;
import dev.freshet.sql.planner.relation.Concatenation;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expansion;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Measure;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.unnest.Block;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;

/** Binds UNION, INTERSECT and EXCEPT. */
final class SetOperationBinder {
  private final Planning planning;
  private final Scope scope;

  SetOperationBinder(Planning planning, Scope scope) {
    this.planning = planning;
    this.scope = scope;
  }

  BoundQuery bind(SqlCall operation) {
    boolean all = ((SqlSetOperator) operation.getOperator()).isAll();

    List<SqlNode> nodes = branchesOf(operation);
    List<BoundQuery> branches =
        Expressions.map(nodes, (SqlNode node) -> new QueryBinder(planning).bind(node, scope));
    List<List<Expression>> outputs = unifiedOutputs(operation.getKind(), nodes, branches);
    if (!all || operation.getKind() != SqlKind.UNION) {
      outputs.get(0).forEach(planning::key);
    }
    List<Relation> inputs = new ArrayList<>();
    List<List<ColumnReference>> columns = new ArrayList<>();
    for (BoundQuery branch : branches) {
      Block block = planning.block(branch.relation);
      columns.add(block.columns(outputs.get(inputs.size())));
      inputs.add(block.relation());
    }
    if (all && operation.getKind() != SqlKind.UNION) {
      return countCopies(operation.getKind(), inputs, columns, branches.get(0).names);
    }
    BoundQuery rows =
        operation.getKind() == SqlKind.UNION
            ? concatenate(planning, inputs, columns, branches.get(0).names)
            : new BoundQuery(
                match(operation.getKind(), inputs, columns), branches.get(0).names, columns.get(0));
    return all
        ? rows
        : new BoundQuery(
            new Grouping(rows.relation, Expressions.columnsOf(rows.outputs), Map.of()),
            rows.names,
            rows.outputs);
  }

  /** A chain of one kind of UNION is one operation, so its length does not count as depth. */
  private static List<SqlNode> branchesOf(SqlCall operation) {
    Deque<SqlNode> branches = new ArrayDeque<>();
    SqlNode left = operation;
    do {
      branches.addFirst(((SqlCall) left).operand(1));
      left = ((SqlCall) left).operand(0);
    } while (left.getKind() == SqlKind.UNION
        && ((SqlCall) left).getOperator() == operation.getOperator());
    branches.addFirst(left);
    return List.copyOf(branches);
  }

  List<List<Expression>> unifiedOutputs(
      SqlKind kind, List<SqlNode> nodes, List<BoundQuery> branches) {
    int width = branches.get(0).outputs.size();
    for (int i = 1; i < branches.size(); i++) {
      if (branches.get(i).outputs.size() != width) {
        throw planning.error(
            SqlState.SYNTAX_ERROR,
            "each " + kind + " query must have the same number of columns",
            firstOutput(nodes.get(i)));
      }
    }
    return planning.at(
        firstOutput(nodes.get(nodes.size() - 1)),
        () ->
            planning.unify(
                kind.toString(), Expressions.map(branches, (BoundQuery branch) -> branch.outputs)));
  }

  static SqlNode firstOutput(SqlNode query) {
    return query instanceof Select && ((Select) query).operandCount() > 0
        ? ((Select) query).operand(0)
        : query;
  }

  static BoundQuery concatenate(
      Planning planning,
      List<Relation> inputs,
      List<List<ColumnReference>> columns,
      List<String> names) {
    List<ColumnReference> outputs =
        planning.ids.fresh(Expressions.map(columns.get(0), Expression::type));
    return new BoundQuery(Concatenation.of(inputs, columns, outputs), names, outputs);
  }

  /** Counts each row's copies on either side, and gives as many as the operation leaves. */
  private BoundQuery countCopies(
      SqlKind kind,
      List<Relation> inputs,
      List<List<ColumnReference>> columns,
      List<String> names) {
    List<Expression> marks = List.of(Conditions.TRUE, Literal.ofNull(SqlType.BOOLEAN));
    List<Relation> marked = new ArrayList<>();
    List<List<ColumnReference>> markedColumns = new ArrayList<>();
    for (int side = 0; side < 2; side++) {
      Block block = planning.block(inputs.get(side));
      markedColumns.add(
          Relation.concat(
              columns.get(side), block.columns(List.of(marks.get(side), marks.get(1 - side)))));
      marked.add(block.relation());
    }
    List<ColumnReference> both =
        planning.ids.fresh(Expressions.map(markedColumns.get(0), Expression::type));
    List<ColumnReference> outputs = both.subList(0, names.size());
    Map<ColumnReference, Measure> counts = new LinkedHashMap<>();
    for (ColumnReference mark : both.subList(names.size(), both.size())) {
      counts.put(planning.ids.fresh(SqlType.BIGINT), Measure.of(AggregateFunction.COUNT, mark));
    }
    Relation groups = new Grouping(Concatenation.of(marked, markedColumns, both), outputs, counts);
    Expression copies =
        Functions.call(kind == SqlKind.INTERSECT ? "least" : "-", List.copyOf(counts.keySet()));
    return new BoundQuery(Expansion.of(groups, copies, planning.ids), names, outputs);
  }

  private static Relation match(
      SqlKind kind, List<Relation> inputs, List<List<ColumnReference>> columns) {
    List<Expression> conditions = new ArrayList<>();
    for (ColumnReference left : columns.get(0)) {
      conditions.add(Conditions.same(left, columns.get(1).get(conditions.size())));
    }
    return JoinedPair.of(
        kind == SqlKind.INTERSECT ? JoinType.SEMI : JoinType.ANTI,
        inputs.get(0),
        inputs.get(1),
        conditions);
  }
}
