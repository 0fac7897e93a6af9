package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.parser.tree.Alias;
import dev.freshet.sql.parser.tree.AsOf;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.TableFunction;
import dev.freshet.sql.planner.relation.Concatenation;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import dev.freshet.sql.planner.unnest.Block;
import dev.freshet.sql.planner.unnest.NestedQuery;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  /** The lateral scope also has the items to the left, for functions and LATERAL subqueries. */
  private FromItem bind(SqlNode item, Scope lateral) {
    return planning.at(
        item,
        () -> {
          if (item instanceof SqlIdentifier) {
            return table(Name.of((SqlIdentifier) item, planning.source));
          }
          if (item instanceof AsOf) {
            return pastTable((AsOf) item);
          }
          if (item instanceof TableFunction) {
            return new TableFunctionBinder(planning, lateral).bind((TableFunction) item, null);
          }
          if (item instanceof Alias) {
            Alias alias = (Alias) item;
            String name = alias.name().names.get(0);
            FromItem named =
                alias.operand(0) instanceof TableFunction
                    ? new TableFunctionBinder(planning, lateral).bind(alias.operand(0), name)
                    : bind(alias.operand(0), lateral);
            return named.as(name, alias.columns());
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
    return stored(planning.table(name), name);
  }

  private FromItem pastTable(AsOf item) {
    Name name = Name.of(item.operand(0), planning.source);
    if (name.schema().isEmpty() && outer.commonTable(name.text()).isPresent()) {
      throw TableResolver.hasNoPast(name);
    }
    return stored(AsOfBinder.bind(planning, item, name), name);
  }

  private FromItem stored(TableSchema schema, Name name) {
    FromItem table =
        schema.isView() ? view(name, schema) : FromItem.of(planning.scan(schema), name.text());
    String stored = schema.columns().tableName();
    String qualified =
        name.schema().isEmpty() && stored.endsWith("." + name.text())
            ? stored
            : name.schema().orElse("public") + "." + name.text();
    return new FromItem(
        Selection.of(
            table.relation,
            new PartitionBinder(planning, name, schema)
                .conditions(List.copyOf(table.relation.columns()))),
        table.fields,
        Map.of(name.text(), table.fields, qualified, table.fields),
        table.order,
        table.ordinals);
  }

  private FromItem view(Name name, TableSchema schema) {
    BoundQuery query = planning.bindView(name, schema.view());
    List<String> names = schema.columns().columnNames();
    return FromItem.of(
            new BoundQuery(
                query.relation,
                names,
                query.outputs.subList(0, names.size()),
                query.order,
                query.ordinals),
            planning)
        .as(name.text(), List.of());
  }

  /** Tables of one name in two schemas can be joined, and are told apart by those. */
  private static boolean isUnaliased(FromItem item, String name) {
    return item.tables.keySet().stream().anyMatch(other -> other.endsWith("." + name));
  }

  private FromItem join(SqlJoin join, Scope lateral) {
    FromItem left = bind(join.getLeft(), lateral);
    Optional<LookupBinder> lookup = LookupBinder.of(planning, outer, join.getRight());
    FromItem right =
        lookup.isPresent()
            ? lookup.get().dimension(this::stored)
            : bind(join.getRight(), lateral.inner(left, "FROM clause of their own query level"));
    JoinType type = typeOf(join);
    Map<String, List<Field>> tables = new HashMap<>(left.tables);
    for (String name : new TreeSet<>(right.tables.keySet())) {
      List<Field> namesake = tables.put(name, right.tables.get(name));
      if (namesake != null && isUnaliased(left, name) && isUnaliased(right, name)) {
        tables.put(
            name,
            Stream.concat(namesake.stream(), right.tables.get(name).stream())
                .collect(Collectors.toList()));
      } else if (namesake != null) {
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
    Expression condition = Conditions.and(conditions);
    Block joined =
        planning.block(
            lookup.isPresent()
                ? lookup.get().join(join, type, left, right.relation, condition)
                : relation(type, left.relation, right.relation, condition));
    List<Field> fields = using.mergedFields(type, joined);
    fields.addAll(using.otherFields());
    if (type == JoinType.LEFT || type == JoinType.FULL) {
      notePadding(right.relation, type == JoinType.FULL ? List.of() : conditions);
    }
    if (type == JoinType.RIGHT || type == JoinType.FULL) {
      notePadding(left.relation, type == JoinType.FULL ? List.of() : conditions);
    }
    return new FromItem(
        joined.relation(),
        fields,
        tables,
        Map.of(),
        Relation.concat(left.ordinals, right.ordinals));
  }

  /** The conditions hold for all rows of the side that are not padding. */
  private void notePadding(Relation side, List<Expression> conditions) {
    planning.paddedColumns.addAll(side.columns());
    Conditions.conjuncts(conditions).stream()
        .filter(conjunct -> Expressions.isCall(conjunct, "="))
        .flatMap(equality -> Expressions.argumentsOf(equality).stream())
        .filter(side.columns()::contains)
        .forEach(planning.joinedColumns::add);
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
        return fullJoin(left, right, condition);
    }
  }

  /** The left join, and the rows of the right side that match none. */
  private Relation fullJoin(Relation left, Relation right, Expression condition) {
    Block unmatched = planning.block(right);
    unmatched.filter(
        Conditions.not(planning.placeholders.add(NestedQuery.exists(filtered(left, condition)))));
    Map<ColumnReference, Expression> nulls = new LinkedHashMap<>();
    left.columns().forEach(column -> nulls.put(column, Literal.ofNull(column.type())));
    unmatched.define(nulls);
    List<ColumnReference> columns = Relation.concat(left.columns(), right.columns());
    return Concatenation.of(
        List.of(relation(JoinType.LEFT, left, right, condition), unmatched.relation()),
        List.of(columns, columns),
        columns);
  }

  private Relation filtered(Relation input, Expression condition) {
    Block block = planning.block(input);
    block.filter(condition);
    return block.relation();
  }
}
