package dev.freshet.sql.planner;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Concatenation;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.ConstantRows;
import dev.freshet.sql.planner.relation.Expansion;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.Measure;
import dev.freshet.sql.planner.relation.Relation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Groups by several sets of keys at once. Each row is repeated for each set, with the set's number
 * and with nulls for the keys that the set lacks.
 */
final class GroupingSets {
  private final List<Set<ColumnReference>> sets;

  GroupingSets(List<Set<ColumnReference>> sets) {
    this.sets = sets;
  }

  boolean allHave(Set<ColumnReference> keys) {
    return sets.stream().allMatch(set -> set.containsAll(keys));
  }

  /**
   * @param whole the grouping by all keys; one that is in no set depends on those that are in all
   * @param calls the arguments of each call of GROUPING, by the column for its value
   */
  Relation apply(Grouping whole, Map<ColumnReference, List<ColumnReference>> calls, ColumnIds ids) {
    Map<ColumnReference, Expression> results = new LinkedHashMap<>();
    if (sets.size() == 1) {
      calls.keySet().forEach(column -> results.put(column, Literal.of(SqlType.INTEGER, 0)));
      return Extension.of(whole, results);
    }
    Expansion copies = Expansion.of(whole.input(), Literal.of(SqlType.BIGINT, sets.size()), ids);
    ColumnReference number = copies.ordinal();
    List<ColumnReference> keys = new ArrayList<>(List.of(number));
    Map<ColumnReference, Expression> masked = new LinkedHashMap<>();
    for (ColumnReference key : whole.keys()) {
      Expression present = has(key, number);
      ColumnReference column = present.equals(Conditions.TRUE) ? key : ids.fresh(key.type());
      if (!column.equals(key)) {
        masked.put(column, Conditions.onlyIf(present, key));
        results.put(key, column);
      }
      keys.add(column);
    }
    calls.forEach((column, arguments) -> results.put(column, bitsOfMissing(arguments, number)));
    Grouping groups = new Grouping(Extension.of(copies, masked), keys, whole.measures());
    return Extension.of(
        sets.contains(Set.of()) ? withEmptySets(groups, number, ids) : groups, results);
  }

  private long[] numbersOf(Predicate<Set<ColumnReference>> test) {
    return IntStream.range(0, sets.size())
        .filter(i -> test.test(sets.get(i)))
        .mapToLong(i -> i + 1)
        .toArray();
  }

  private Expression has(ColumnReference key, ColumnReference number) {
    long[] having = numbersOf(set -> set.contains(key));
    if (having.length == 0 || having.length == sets.size()) {
      return Conditions.TRUE;
    }
    List<Expression> arguments = new ArrayList<>(List.of(number));
    Arrays.stream(having).forEach(each -> arguments.add(Literal.of(SqlType.BIGINT, each)));
    return Functions.call("in", arguments);
  }

  private Expression bitsOfMissing(List<ColumnReference> keys, ColumnReference number) {
    List<Expression> bits = new ArrayList<>();
    for (ColumnReference key : keys) {
      Expression bit = Literal.of(SqlType.INTEGER, 1 << (keys.size() - 1 - bits.size()));
      bits.add(Functions.call("case", has(key, number), Literal.of(SqlType.INTEGER, 0), bit));
    }
    return bits.stream().reduce((sum, bit) -> Functions.call("+", sum, bit)).orElseThrow();
  }

  /** An empty set has a row even for no input, so it gets a row of nulls, which nothing counts. */
  private Grouping withEmptySets(Grouping groups, ColumnReference number, ColumnIds ids) {
    ColumnReference isReal = ids.fresh(SqlType.BOOLEAN);
    Relation real = Extension.of(groups.input(), Map.of(isReal, Conditions.TRUE));
    Map<ColumnReference, Expression> nulls = new LinkedHashMap<>();
    real.columns().forEach(column -> nulls.put(column, Literal.ofNull(column.type())));
    nulls.remove(number);
    long[] empty = numbersOf(Set::isEmpty);
    Relation numbers =
        new ConstantRows(
            List.of(number), Batch.of(empty.length, new FixedVector(empty.length, empty, null)));
    Map<ColumnReference, Measure> measures = new LinkedHashMap<>(groups.measures());
    measures.replaceAll(
        (column, measure) ->
            measure.arguments().isEmpty() ? Measure.of(AggregateFunction.COUNT, isReal) : measure);
    List<ColumnReference> columns = List.copyOf(real.columns());
    return new Grouping(
        Concatenation.of(
            List.of(real, Extension.of(numbers, nulls)), List.of(columns, columns), columns),
        groups.keys(),
        measures);
  }
}
