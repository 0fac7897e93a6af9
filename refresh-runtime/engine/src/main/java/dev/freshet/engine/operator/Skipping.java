package dev.freshet.engine.operator;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Condition;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.TimeCondition;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Tells from a split's {@link Split#bounds} that a filter takes none of its rows. It uses only
 * comparisons that cannot fail on those rows, so skipping never changes which errors a run counts.
 */
final class Skipping {
  /** A longer IN list is tested by its least and its greatest item alone. */
  private static final int MAX_ITEMS = 100;

  private final EvaluationContext context;

  private Skipping(EvaluationContext context) {
    this.context = context;
  }

  /** The splits in which a condition may be true. */
  static Predicate<Split> mayMatch(Expression condition, Run run) {
    List<Predicate<Split>> tests = new ArrayList<>();
    for (Expression conjunct : Functions.conjuncts(condition)) {
      // State keeps the rows that the clock may yet let through.
      if (run.mode() == RunMode.QUERY || Functions.isDeterministic(conjunct)) {
        new Skipping(run.context())
            .test(Constants.fold(conjunct, run.context()))
            .ifPresent(tests::add);
      }
    }
    return all(tests);
  }

  private Optional<Predicate<Split>> test(Expression condition) {
    if (!(condition instanceof Call)) {
      return Optional.empty();
    }
    String name = ((Call) condition).name();
    List<Expression> arguments = ((Call) condition).arguments();
    switch (name) {
      case "and":
        return each(arguments, this::test).map(Skipping::all);
      case "or":
        return each(arguments, this::test).map(Skipping::any);
      case "in":
        return among(arguments.get(0), arguments.subList(1, arguments.size()));
      default:
        String mirrored = TimeCondition.MIRRORED.get(name);
        return mirrored != null
            ? comparison(arguments.get(0), name, arguments.get(1))
                .or(() -> comparison(arguments.get(1), mirrored, arguments.get(0)))
            : Optional.empty();
    }
  }

  private Optional<Predicate<Split>> among(Expression value, List<Expression> items) {
    return items.size() <= MAX_ITEMS
        ? each(items, item -> comparison(value, "=", item)).map(Skipping::any)
        : between(
            value,
            Constants.fold(Functions.call("least", items), context),
            Constants.fold(Functions.call("greatest", items), context));
  }

  private Optional<Predicate<Split>> between(Expression value, Expression low, Expression high) {
    return comparison(value, ">=", low)
        .flatMap(fromLow -> comparison(value, "<=", high).map(fromLow::and));
  }

  /** An inequality that holds for some value holds for the least or the greatest. */
  private Optional<Predicate<Split>> comparison(
      Expression value, String operator, Expression bound) {
    if (!(bound instanceof Literal) || !keepsOrder(value)) {
      return Optional.empty();
    }
    if ("=".equals(operator)) {
      return between(value, bound, bound);
    }
    int column = value.columns().nextSetBit(0);
    Expression ofBounds = value.replaceColumns(same -> new ColumnReference(0, same.type()));
    Condition condition =
        Condition.compile(new Call(operator, List.of(ofBounds, bound), SqlType.BOOLEAN), context);
    return Optional.of(
        split -> split.bounds(column).map(both -> mayHold(condition, both)).orElse(true));
  }

  private static boolean mayHold(Condition condition, Vector bounds) {
    RowErrors errors = new RowErrors(bounds.size());
    Batch rows = Batch.of(bounds.size(), bounds);
    return condition.select(rows, new int[bounds.size()], errors) > 0 || errors.any();
  }

  /** A column, or a cast of one that never turns a greater value into a lesser. */
  private static boolean keepsOrder(Expression value) {
    if (!(value instanceof Call) || !Casts.NAME.equals(((Call) value).name())) {
      return value instanceof ColumnReference;
    }
    Expression operand = ((Call) value).arguments().get(0);
    TypeKind from = operand.type().kind();
    TypeKind to = value.type().kind();
    return keepsOrder(operand)
        && (from.isNumber() && !from.isFloat() && to.isNumber()
            || from == TypeKind.REAL && to == TypeKind.DOUBLE
            || from.isText() && to == TypeKind.TEXT
            || from == TypeKind.DATE && (to == TypeKind.TIMESTAMP || to == TypeKind.TIMESTAMPTZ)
            || from == TypeKind.TIMESTAMP && to == TypeKind.DATE);
  }

  /** Empty unless every part has a test. */
  private static Optional<List<Predicate<Split>>> each(
      List<Expression> parts, Function<Expression, Optional<Predicate<Split>>> test) {
    List<Predicate<Split>> tests = new ArrayList<>();
    parts.forEach(part -> test.apply(part).ifPresent(tests::add));
    return Optional.of(tests).filter(found -> found.size() == parts.size());
  }

  private static Predicate<Split> all(List<Predicate<Split>> tests) {
    return split -> tests.stream().allMatch(test -> test.test(split));
  }

  private static Predicate<Split> any(List<Predicate<Split>> tests) {
    return split -> tests.stream().anyMatch(test -> test.test(split));
  }
}
