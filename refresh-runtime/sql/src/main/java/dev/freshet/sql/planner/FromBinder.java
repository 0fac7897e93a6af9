package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.parser.tree.Alias;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.unnest.Block;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** Binds a FROM clause. */
final class FromBinder {
  private final Planning planning;
  private final Scope outer;

  FromBinder(Planning planning, Scope outer) {
    this.planning = planning;
    this.outer = outer;
  }

  FromItem bind(SqlNode from) {
    return from == null ? FromItem.NONE : bind(from, outer);
  }

  /** The lateral scope also has the items to the left, which only a LATERAL subquery can read. */
  private FromItem bind(SqlNode item, Scope lateral) {
    return planning.at(
        item,
        () -> {
          if (item instanceof SqlIdentifier) {
            return table(Name.of((SqlIdentifier) item, planning.source));
          }
          if (item instanceof Alias) {
            Alias alias = (Alias) item;
            return bind(alias.operand(0), lateral).as(alias.name().names.get(0), alias.columns());
          }
          if (item instanceof SqlJoin) {
            return join((SqlJoin) item, lateral);
          }
          QueryBinder binder = new QueryBinder(planning);
          return FromItem.of(
              item.getKind() == SqlKind.LATERAL
                  ? binder.bind(((SqlCall) item).operand(0), lateral)
                  : binder.bind(item, outer),
              planning);
        });
  }

  private FromItem table(Name name) {
    Optional<CommonTable> common = outer.commonTable(name.text());
    if (name.schema().isEmpty() && common.isPresent()) {
      return common.get().use();
    }
    FromItem table = FromItem.of(planning.scan(name), name.text());
    String qualified = name.schema().orElse("public") + "." + name.text();
    return new FromItem(
        table.relation,
        table.fields,
        Map.of(name.text(), table.fields, qualified, table.fields),
        Map.of());
  }

  private FromItem join(SqlJoin join, Scope lateral) {
    FromItem left = bind(join.getLeft(), lateral);
    FromItem right =
        bind(join.getRight(), lateral.inner(left, "FROM clause of their own query level"));
    JoinType type = typeOf(join);
    Map<String, List<Field>> tables = new HashMap<>(left.tables);
    for (String name : new TreeSet<>(right.tables.keySet())) {
      if (tables.put(name, right.tables.get(name)) != null) {
        String table = right.tables.get(name).get(0).table;
        throw planning.error(
            SqlState.DUPLICATE_ALIAS,
            "table name \"" + table + "\" specified more than once",
            join.getRight());
      }
    }
    UsingColumns using = new UsingColumns(planning, join, left, right);
    List<Expression> conditions = using.conditions();
    if (join.getConditionType() == JoinConditionType.ON) {
      Relation pairs = JoinedPair.of(JoinType.INNER, left.relation, right.relation, List.of());
      Scope scope =
          outer.inner(
              new FromItem(pairs, using.otherFields(), tables, Map.of()), "JOIN conditions");
      conditions.add(
          new ExpressionBinder(planning, scope).condition(join.getCondition(), "JOIN/ON"));
    }
    Block joined =
        planning.block(relation(type, left.relation, right.relation, Conditions.and(conditions)));
    List<Field> fields = using.mergedFields(type, joined);
    fields.addAll(using.otherFields());
    return new FromItem(joined.relation(), fields, tables, Map.of());
  }

  private static JoinType typeOf(SqlJoin join) {
    switch (join.getJoinType()) {
      case LEFT:
        return JoinType.LEFT;
      case RIGHT:
        return JoinType.RIGHT;
      case FULL:
        return JoinType.FULL;
      default:
        return JoinType.INNER;
    }
  }

  /** An outer join with a subquery in its condition is a lateral join with a filtered side. */
  private Relation relation(JoinType type, Relation left, Relation right, Expression condition) {
    boolean isLateral = !Collections.disjoint(right.freeColumns(), left.columns());
    if (!isLateral && !planning.placeholders.occurIn(condition)) {
      return JoinedPair.of(type, left, right, List.of(condition));
    }
    if (isLateral && (type == JoinType.RIGHT || type == JoinType.FULL)) {
      throw new FreshetException(
          SqlState.INVALID_COLUMN_REFERENCE,
          "the join type must be INNER or LEFT for a LATERAL reference");
    }
    switch (type) {
      case INNER:
        return filtered(Block.lateral(planning.ids, type, left, right), condition);
      case LEFT:
        return Block.lateral(planning.ids, type, left, filtered(right, condition));
      case RIGHT:
        return relation(JoinType.LEFT, right, left, condition);
      default:
        throw new FreshetException(
            SqlState.FEATURE_NOT_SUPPORTED,
            "a subquery in the condition of a FULL JOIN is not supported");
    }
  }

  private Relation filtered(Relation input, Expression condition) {
    Block block = planning.block(input);
    block.filter(condition);
    return block.relation();
  }
}
