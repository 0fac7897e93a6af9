package dev.freshet.engine.plan;

import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.ExpressionText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Describes a plan for EXPLAIN: a line for each node, with its inputs indented below it. */
public final class PlanText implements PlanVisitor<List<String>> {
  private final List<String> lines = new ArrayList<>();
  private final Function<Plan, String> notes;
  private int depth;

  private PlanText(Function<Plan, String> notes) {
    this.notes = notes;
  }

  public static List<String> describe(Plan plan) {
    return describe(plan, node -> "");
  }

  /** Ends each node's line with a note of the caller's. */
  public static List<String> describe(Plan plan, Function<Plan, String> notes) {
    PlanText text = new PlanText(notes);
    plan.accept(text);
    return text.lines;
  }

  // Each visit writes the node's line, and returns names for its output columns.

  @Override
  public List<String> visit(Scan scan) {
    node(scan, inputs -> "Scan " + scan.tableName() + " (" + join(scan.columnNames()) + ")");
    return scan.columnNames();
  }

  @Override
  public List<String> visit(Values values) {
    node(values, inputs -> "Values: " + values.rows().size() + " rows");
    return numbered(values);
  }

  private static List<String> numbered(Plan plan) {
    return IntStream.rangeClosed(1, plan.types().size())
        .mapToObj(position -> "column" + position)
        .collect(Collectors.toList());
  }

  @Override
  public List<String> visit(Filter filter) {
    return node(filter, inputs -> "Filter: " + ExpressionText.describe(filter.condition(), inputs));
  }

  @Override
  public List<String> visit(Project project) {
    Function<List<String>, List<String>> outputs =
        inputs -> map(project.expressions(), item -> ExpressionText.describe(item, inputs));
    return outputs.apply(node(project, inputs -> "Project: " + join(outputs.apply(inputs))));
  }

  @Override
  public List<String> visit(Join join) {
    String type = join.type().name().toLowerCase(Locale.ROOT);
    return node(join, inputs -> "Join (" + type + "): " + condition(join, inputs))
        .subList(0, join.types().size());
  }

  private static String condition(Join join, List<String> inputs) {
    List<String> terms = new ArrayList<>();
    for (JoinKey key : join.keys()) {
      terms.add(
          inputs.get(key.left())
              + (key.nulls() == JoinKey.Nulls.EQUAL ? " IS NOT DISTINCT FROM " : " = ")
              + inputs.get(join.left().types().size() + key.right()));
    }
    join.condition()
        .ifPresent(test -> terms.add("(" + ExpressionText.describe(test, inputs) + ")"));
    return terms.isEmpty() ? "every pair" : String.join(" AND ", terms);
  }

  @Override
  public List<String> visit(Lookup lookup) {
    String kind = lookup.type().name().toLowerCase(Locale.ROOT) + lookup.policy().describeRetries();
    return node(lookup, inputs -> "Lookup join (" + kind + "): " + equalities(lookup, inputs));
  }

  private static String equalities(Lookup lookup, List<String> inputs) {
    List<String> terms = new ArrayList<>();
    for (Expression key : lookup.dimensionKeys()) {
      terms.add(
          inputs.get(lookup.keys().get(terms.size()))
              + " = "
              + ExpressionText.describe(key, lookup.dimension().columnNames()));
    }
    lookup
        .condition()
        .ifPresent(test -> terms.add("(" + ExpressionText.describe(test, inputs) + ")"));
    return String.join(" AND ", terms);
  }

  @Override
  public List<String> visit(Aggregate aggregate) {
    Function<List<String>, List<String>> calls =
        inputs -> map(aggregate.calls(), call -> call(call, inputs));
    List<String> names =
        node(
            aggregate,
            inputs ->
                "Aggregate:"
                    + clause(" ", calls.apply(inputs))
                    + clause(" by ", map(aggregate.keys(), inputs::get)));
    List<String> outputs = map(aggregate.keys(), names::get);
    outputs.addAll(calls.apply(names));
    return outputs;
  }

  private static String call(AggregateCall call, List<String> inputs) {
    return call.function().name().toLowerCase(Locale.ROOT)
        + (call.quantifier() == AggregateCall.Quantifier.DISTINCT ? "(DISTINCT " : "(")
        + (call.arguments().isEmpty() ? "*" : join(map(call.arguments(), inputs::get)))
        + ")";
  }

  @Override
  public List<String> visit(UnionAll union) {
    return node(union, inputs -> "Union all").subList(0, union.types().size());
  }

  @Override
  public List<String> visit(Sort sort) {
    return node(
        sort,
        inputs ->
            "Sort:"
                + clause(" ", map(sort.keys(), key -> sortKey(key, inputs)))
                + (sort.offset() == 0 ? "" : " offset " + sort.offset())
                + (sort.limit() == Sort.NO_LIMIT ? "" : " limit " + sort.limit())
                + clause(" for each ", map(sort.groupKeys(), inputs::get)));
  }

  @Override
  public List<String> visit(Window window) {
    Function<List<String>, List<String>> calls =
        inputs -> map(window.calls(), call -> call(call, inputs));
    List<String> names =
        node(
            window,
            inputs ->
                "Window:"
                    + clause(" ", calls.apply(inputs))
                    + clause(" partition by ", map(window.partitionKeys(), inputs::get))
                    + clause(" order by ", map(window.order(), key -> sortKey(key, inputs))));
    names.addAll(calls.apply(names));
    return names;
  }

  private static String call(WindowCall call, List<String> inputs) {
    return call.aggregate()
        .map(aggregate -> call(aggregate, inputs))
        .orElse(
            call.function().name().toLowerCase(Locale.ROOT)
                + "("
                + join(map(call.arguments(), inputs::get))
                + ")");
  }

  @Override
  public List<String> visit(Expand expand) {
    List<String> names =
        node(
            expand,
            inputs ->
                expand.columns().stream()
                    .map(inputs::get)
                    .collect(Collectors.joining(", ", "Expand: ", "")));
    expand.columns().forEach(column -> names.add("item"));
    names.add("ordinality");
    return names;
  }

  @Override
  public List<String> visit(Recursion recursion) {
    return node(recursion, inputs -> "Recursion").subList(0, recursion.types().size());
  }

  @Override
  public List<String> visit(PreviousRound round) {
    node(round, inputs -> "Previous round");
    return numbered(round);
  }

  private static String sortKey(SortKey key, List<String> inputs) {
    SortOrder order = key.order();
    String nulls = order.putsNullsFirst() ? " NULLS FIRST" : " NULLS LAST";
    return inputs.get(key.column())
        + (order.isDescending() ? " DESC" : "")
        + (order.isDescending() == order.putsNullsFirst() ? "" : nulls);
  }

  /** Writes a node above its inputs, and returns the names of their columns, side by side. */
  private List<String> node(Plan plan, Function<List<String>, String> describe) {
    int line = lines.size();
    lines.add(null);
    depth++;
    List<String> inputs = new ArrayList<>();
    plan.inputs().forEach(input -> inputs.addAll(input.accept(this)));
    depth--;
    lines.set(line, "  ".repeat(depth) + describe.apply(inputs) + notes.apply(plan));
    return inputs;
  }

  private static String clause(String start, List<String> items) {
    return items.isEmpty() ? "" : start + join(items);
  }

  private static String join(List<String> items) {
    return String.join(", ", items);
  }

  private static <T> List<String> map(List<T> items, Function<T, String> describe) {
    return items.stream().map(describe).collect(Collectors.toCollection(ArrayList::new));
  }
}
