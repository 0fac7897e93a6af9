package dev.freshet.sql.planner.unnest;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A relation under construction, with filters and computed columns added in turn. Every method
 * takes expressions with {@link Placeholders}, and joins in the subqueries that they stand for.
 */
public final class Block {
  private final Placeholders placeholders;
  private final SubqueryJoins joins;
  private final Map<ColumnReference, Expression> resolved = new HashMap<>();

  public Block(Placeholders placeholders, Relation input) {
    this.placeholders = placeholders;
    joins = new SubqueryJoins(placeholders.ids, input);
  }

  /** Joins a relation to one that it may read, as LATERAL does. The type is INNER or LEFT. */
  public static Relation lateral(ColumnIds ids, JoinType type, Relation left, Relation right) {
    Optional<Relation> stacked = new StackedLateral(ids, type, left).apply(right);
    if (stacked.isPresent()) {
      return stacked.get();
    }
    SubqueryJoins joins = new SubqueryJoins(ids, left);
    joins.join(type, right);
    return joins.relation();
  }

  public Relation relation() {
    return joins.relation();
  }

  /** Goes on with a relation over this one that has more columns, for the same rows or copies. */
  public void extend(Relation above) {
    joins.extend(above);
  }

  /** Goes on with some of the rows. Later subqueries run only for those. */
  public void narrow(Relation above) {
    joins.restartFrom(above);
  }

  /** Conjuncts without subqueries come first, so that subqueries run for fewer values. */
  public void filter(Expression condition) {
    Map<Boolean, List<Expression>> bySubqueries =
        Conditions.conjuncts(List.of(condition)).stream()
            .collect(Collectors.partitioningBy(placeholders::occurIn));
    joins.restartFrom(Selection.of(relation(), bySubqueries.get(false)));
    List<Expression> rest = new ArrayList<>();
    for (Expression conjunct : bySubqueries.get(true)) {
      Optional<NestedQuery> wanted = test(conjunct);
      Optional<NestedQuery> unwanted =
          Expressions.isCall(conjunct, "not")
              ? test(Expressions.argumentsOf(conjunct).get(0))
              : Optional.empty();
      if (wanted.isPresent()) {
        joins.join(JoinType.SEMI, wanted.get().where(wanted.get().match()));
      } else if (unwanted.isPresent()) {
        joins.join(JoinType.ANTI, unwanted.get().where(unwanted.get().match()));
        rest.add(Conditions.not(joins.isUnknown(unwanted.get())));
      } else {
        rest.add(resolve(conjunct));
      }
    }
    joins.extend(Selection.of(relation(), rest));
  }

  /** The EXISTS or ANY that an expression is. */
  private Optional<NestedQuery> test(Expression expression) {
    return placeholders
        .find(expression)
        .filter(query -> query.form != NestedQuery.Form.SCALAR)
        .map(query -> query.mapOperands(this::resolve));
  }

  /** The expression without placeholders. */
  public Expression resolve(Expression expression) {
    return expression.replaceColumns(
        column -> {
          Optional<NestedQuery> query = placeholders.find(column);
          if (query.isPresent() && !resolved.containsKey(column)) {
            resolved.put(column, joins.valueOf(query.get().mapOperands(this::resolve)));
          }
          return resolved.getOrDefault(column, column);
        });
  }

  public void define(Map<ColumnReference, Expression> definitions) {
    Map<ColumnReference, Expression> values = new LinkedHashMap<>(definitions);
    values.replaceAll((column, definition) -> resolve(definition));
    joins.extend(Extension.of(relation(), values));
  }

  /** A column for each expression, computed unless the relation has it. */
  public List<ColumnReference> columns(List<Expression> expressions) {
    Map<ColumnReference, Expression> definitions = new LinkedHashMap<>();
    List<ColumnReference> columns = new ArrayList<>();
    for (Expression expression : expressions) {
      boolean present = relation().columns().contains(expression);
      ColumnReference column =
          present ? (ColumnReference) expression : placeholders.ids.fresh(expression.type());
      if (!present) {
        definitions.put(column, expression);
      }
      columns.add(column);
    }
    define(definitions);
    return columns;
  }
}
