package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.RecursiveUnion;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.RoundRows;
import dev.freshet.sql.planner.unnest.Block;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;

/**
 * A query of WITH RECURSIVE. It is recursive if it names itself, which it may do once, in the last
 * branch of a UNION. There the name means the rows of the round before.
 */
final class RecursiveTable extends CommonTable {
  /** The queries of the same clause that are being bound, innermost first. */
  private final Deque<CommonTable> underWay;

  /** What the query's own name means in the part of it that is being bound. */
  private Supplier<BoundQuery> selfReference;

  private boolean isKnownPlain;

  RecursiveTable(
      Planning planning, SqlWithItem item, Supplier<Scope> scope, Deque<CommonTable> underWay) {
    super(planning, item, scope);
    this.underWay = underWay;
  }

  @Override
  BoundQuery bind() {
    if (underWay.peek() == this) {
      return selfReference.get();
    }
    if (underWay.contains(this)) {
      throw planning.unsupported("mutual recursion between WITH items", item);
    }
    underWay.push(this);
    try {
      selfReference = this::misshapen;
      return bind(item.query, scope.get());
    } finally {
      underWay.pop();
    }
  }

  private BoundQuery misshapen() {
    if (item.query instanceof SqlOrderBy) {
      throw planning.unsupported("ORDER BY, LIMIT or OFFSET in a recursive query", item);
    }
    throw planning.error(
        SqlState.INVALID_RECURSION,
        "recursive query \""
            + name()
            + "\" does not have the form non-recursive-term UNION [ALL] recursive-term",
        item);
  }

  private BoundQuery misplaced(String where) {
    throw new FreshetException(
        SqlState.INVALID_RECURSION,
        "recursive reference to query \"" + name() + "\" must not appear " + where);
  }

  private BoundQuery bind(SqlNode query, Scope within) {
    QueryBinder binder = new QueryBinder(planning);
    if (query instanceof SqlWith) {
      return binder.with((SqlWith) query, within, inner -> bind(((SqlWith) query).body, inner));
    }
    if (query.getKind() == SqlKind.UNION && !isKnownPlain) {
      Optional<BoundQuery> recursion = recursion((SqlCall) query, within);
      if (recursion.isPresent()) {
        return recursion.get();
      }
      isKnownPlain = true;
    }
    return binder.bind(query, within);
  }

  /** Empty if the last branch does not name the query. */
  private Optional<BoundQuery> recursion(SqlCall union, Scope within) {
    selfReference = () -> misplaced("within its non-recursive term");
    BoundQuery seed = new QueryBinder(planning).bind(union.operand(0), within);
    int id = planning.nextRecursionId();
    List<SqlType> types =
        Expressions.map(seed.outputs, (Expression output) -> roomy(output.type()));
    for (int attempt = 0; ; attempt++) {
      Optional<BoundQuery> step =
          step(union.operand(1), within, new RoundRows(id, planning.ids.fresh(types)), seed.names);
      if (step.isEmpty()) {
        return step;
      }
      List<Expression> unified =
          new SetOperationBinder(planning, within)
              .unifiedOutputs(SqlKind.UNION, union.getOperandList(), List.of(seed, step.get()))
              .get(0);
      List<SqlType> needed = new ArrayList<>();
      for (Expression value : unified) {
        needed.add(
            widened(
                types.get(needed.size()),
                value.type(),
                attempt,
                needed.size() + 1,
                union.operand(0)));
      }
      if (needed.equals(types)) {
        return Optional.of(union(union, id, List.of(seed, step.get()), types));
      }
      types = needed;
    }
  }

  private Optional<BoundQuery> step(
      SqlNode query, Scope within, RoundRows round, List<String> names) {
    Deque<BoundQuery> unread =
        new ArrayDeque<>(List.of(new BoundQuery(round, names, List.copyOf(round.columns()))));
    selfReference = () -> unread.isEmpty() ? misplaced("more than once") : unread.pop();
    BoundQuery step = new QueryBinder(planning).bind(query, within);
    return unread.isEmpty() ? Optional.of(step) : Optional.empty();
  }

  /** A type of the same kind in which values can grow from round to round. */
  private static SqlType roomy(SqlType type) {
    if (type.kind() == TypeKind.NUMERIC) {
      return type.isBareNumeric() ? type : SqlType.numeric(SqlType.MAX_PRECISION, type.scale());
    }
    return type.kind() == TypeKind.VARCHAR ? SqlType.VARCHAR : Planning.textIfUnknown(type);
  }

  /** A numeric that gains places in every round is rounded as a quotient is. */
  private SqlType widened(SqlType tried, SqlType overall, int attempt, int column, SqlNode seed) {
    if (tried.kind() != overall.kind() && !(tried.kind().isText() && overall.kind().isText())) {
      throw planning.error(
          SqlState.DATATYPE_MISMATCH,
          String.format(
              "recursive query \"%s\" column %d has type %s in non-recursive term but type %s overall",
              name(), column, tried.kind().sqlName(), overall.kind().sqlName()),
          SetOperationBinder.firstOutput(seed));
    }
    if (overall.scale() <= tried.scale() || tried.scale() >= SqlType.QUOTIENT_SCALE) {
      return tried;
    }
    return attempt == 0 ? roomy(overall) : SqlType.bareNumeric(SqlType.QUOTIENT_SCALE);
  }

  private BoundQuery union(SqlCall union, int id, List<BoundQuery> branches, List<SqlType> types) {
    List<Relation> inputs = new ArrayList<>();
    List<List<ColumnReference>> sources = new ArrayList<>();
    for (BoundQuery branch : branches) {
      List<Expression> values = new ArrayList<>();
      branch.outputs.forEach(
          output ->
              values.add(planning.convert(output, types.get(values.size()), Casts::assignment)));
      Block block = planning.block(branch.relation);
      sources.add(block.columns(values));
      inputs.add(block.relation());
    }
    AggregateCall.Quantifier quantifier =
        ((SqlSetOperator) union.getOperator()).isAll()
            ? AggregateCall.Quantifier.ALL
            : AggregateCall.Quantifier.DISTINCT;
    List<ColumnReference> columns = planning.ids.fresh(types);
    return new BoundQuery(
        new RecursiveUnion(id, quantifier, inputs, sources, columns),
        branches.get(0).names,
        columns);
  }
}
