package dev.freshet.engine.operator;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.aggregate.AggregateOperator;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.Evaluator;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.join.JoinOperator;
import dev.freshet.engine.lookup.LookupOperator;
import dev.freshet.engine.plan.Aggregate;
import dev.freshet.engine.plan.ClockMarks;
import dev.freshet.engine.plan.ClockUse;
import dev.freshet.engine.plan.Expand;
import dev.freshet.engine.plan.Filter;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PlanVisitor;
import dev.freshet.engine.plan.PreviousRound;
import dev.freshet.engine.plan.Project;
import dev.freshet.engine.plan.Recursion;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.plan.TimeCondition;
import dev.freshet.engine.plan.UnionAll;
import dev.freshet.engine.plan.Values;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.RowCondition;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.run.Sources;
import dev.freshet.engine.sort.SortOperator;
import dev.freshet.engine.sort.TopRowsOperator;
import dev.freshet.engine.window.WindowOperator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Turns a plan into the operators of one run. Inputs are built first, from left to right. */
public final class OperatorBuilder implements PlanVisitor<Operator> {
  private final Run run;
  private final Sources tables;
  /** What each scan reads in this run: whole tables, or their changes. */
  private final Function<Scan, List<Split>> sources;
  /** The round before of each enclosing recursion, by its id. */
  private final Map<Integer, Batch> rounds;

  private final RowEstimates estimates;
  private int lookupJoins;

  public OperatorBuilder(Run run, Sources tables) {
    this(run, tables, Map.of());
  }

  private OperatorBuilder(Run run, Sources tables, Map<Integer, Batch> rounds) {
    Map<Scan, List<Split>> splits = new IdentityHashMap<>();
    this.run = run;
    this.tables = tables;
    this.rounds = rounds;
    sources =
        scan ->
            splits.computeIfAbsent(
                scan, run.mode() == RunMode.INCREMENT ? tables::changes : tables::rows);
    estimates = new RowEstimates(sources, rounds);
  }

  /** The operator for a whole plan. */
  public Operator build(Plan root) {
    if (run.mode() == RunMode.QUERY && root instanceof Project) {
      return project(root.expressions(), build(root.input()));
    }
    if (run.mode() == RunMode.QUERY && root instanceof Sort) {
      Sort sort = (Sort) root;
      // A lookup join cannot be stopped early, as it stores what it gives.
      if (sort.keys().isEmpty() && sort.groupKeys().isEmpty() && Lookup.allIn(sort).isEmpty()) {
        return new FirstRowsOperator(sort, sort.input().accept(this));
      }
    }
    return root.accept(this);
  }

  @Override
  public Operator visit(Scan scan) {
    return new ScanOperator(run, sources.apply(scan), Constants.of(true));
  }

  @Override
  public Operator visit(Values values) {
    return output -> {
      if (run.mode() != RunMode.INCREMENT) {
        values.rows().forEachSlice(slice -> output.accept(0, slice));
      }
    };
  }

  @Override
  public Operator visit(Filter filter) {
    Operator input =
        filter.input() instanceof Scan
            ? new ScanOperator(run, sources.apply((Scan) filter.input()), filter.condition())
            : filter.input().accept(this);
    if (run.mode() == RunMode.QUERY || Functions.isDeterministic(filter.condition())) {
      return eachBatch(input, new RowCondition(run, filter.condition())::filter);
    }
    List<TimeCondition> timed = new ArrayList<>();
    List<Expression> timeless = new ArrayList<>();
    for (Expression conjunct : Functions.conjuncts(filter.condition())) {
      TimeCondition.of(conjunct).ifPresentOrElse(timed::add, () -> timeless.add(conjunct));
    }
    Map<Boolean, List<Expression>> byClock =
        timeless.stream()
            .collect(Collectors.partitioningBy(conjunct -> !Functions.isDeterministic(conjunct)));
    input = filter(input, byClock.get(false));
    for (TimeCondition condition : timed) {
      input = follow(condition, TimeConditionOperator.Effect.FILTER, filter.types(), input);
    }
    if (byClock.get(true).isEmpty()) {
      return input;
    }
    int width = filter.types().size();
    ClockMarks marks = new ClockMarks(byClock.get(true), width);
    return eachBatch(
        filter(mark(marks, filter.types(), input), marks.expressions()),
        batch -> batch.leading(width));
  }

  private Operator filter(Operator input, List<Expression> conjuncts) {
    return conjuncts.isEmpty()
        ? input
        : eachBatch(input, new RowCondition(run, Functions.call("and", conjuncts))::filter);
  }

  private Operator follow(
      TimeCondition condition,
      TimeConditionOperator.Effect effect,
      List<SqlType> types,
      Operator input) {
    List<Expression> columns = new ArrayList<>(List.of(condition.value()));
    for (int i = 0; i < types.size(); i++) {
      columns.add(new ColumnReference(i, types.get(i)));
    }
    return new TimeConditionOperator(
        run,
        condition,
        effect,
        columns.stream().map(Expression::type).collect(Collectors.toList()),
        project(columns, input));
  }

  private Operator mark(ClockMarks marks, List<SqlType> inputTypes, Operator input) {
    List<SqlType> types = new ArrayList<>(inputTypes);
    Operator marked = input;
    for (TimeCondition condition : marks.conditions()) {
      marked = follow(condition, TimeConditionOperator.Effect.MARK, types, marked);
      types.add(SqlType.BOOLEAN);
    }
    return marked;
  }

  @Override
  public Operator visit(Project project) {
    if (run.mode() != RunMode.QUERY && ClockUse.isRecomputed(project)) {
      return new RecomputeOperator(
          run,
          project.types(),
          project.accept(new OperatorBuilder(run.asQuery(), tables)),
          () -> true);
    }
    List<SqlType> types = project.input().types();
    ClockMarks marks =
        new ClockMarks(
            run.mode() == RunMode.QUERY ? List.of() : project.expressions(), types.size());
    if (!marks.conditions().isEmpty()) {
      return project(marks.expressions(), mark(marks, types, project.input().accept(this)));
    }
    if (!(project.input() instanceof Join)) {
      return project(project.expressions(), project.input().accept(this));
    }
    BitSet used = new BitSet();
    project.expressions().forEach(expression -> used.or(expression.columns()));
    return project(project.expressions(), join((Join) project.input(), used));
  }

  private Operator project(List<Expression> expressions, Operator input) {
    Evaluator evaluator = Evaluator.compile(expressions, run.context());
    return eachBatch(
        input,
        batch -> {
          RowErrors errors = new RowErrors(batch.size());
          Batch projected = batch.withColumns(evaluator.evaluate(batch, errors));
          return run.errors().withoutFailedRows(projected, errors);
        });
  }

  @Override
  public Operator visit(Join join) {
    BitSet all = new BitSet();
    all.set(0, join.types().size());
    return join(join, all);
  }

  private Operator join(Join join, BitSet used) {
    return new JoinOperator(
        run, join, used, join.left().accept(this), join.right().accept(this), estimates::rows);
  }

  @Override
  public Operator visit(Lookup lookup) {
    Operator facts = lookup.input().accept(this);
    return new LookupOperator(run, lookup, lookupJoins++, facts, tables::lookups);
  }

  @Override
  public Operator visit(Aggregate aggregate) {
    return new AggregateOperator(run, aggregate, aggregate.input().accept(this));
  }

  @Override
  public Operator visit(UnionAll union) {
    List<Operator> inputs = new ArrayList<>();
    union.inputs().forEach(input -> inputs.add(input.accept(this)));
    return output -> inputs.forEach(input -> input.run(output));
  }

  @Override
  public Operator visit(Sort sort) {
    Operator input = sort.input().accept(this);
    if (run.mode() == RunMode.QUERY) {
      return new SortOperator(run, sort, input);
    }
    return sort.keepsAllRows() ? input : new TopRowsOperator(run, sort, input);
  }

  @Override
  public Operator visit(Window window) {
    return new WindowOperator(run, window, window.input().accept(this));
  }

  @Override
  public Operator visit(Expand expand) {
    return new ExpandOperator(run, expand, expand.input().accept(this));
  }

  @Override
  public Operator visit(Recursion recursion) {
    Run query = run.asQuery();
    Operator whole =
        new RecursionOperator(
            query,
            recursion,
            (part, round) -> {
              Map<Integer, Batch> inner = new HashMap<>(rounds);
              inner.put(recursion.id(), round);
              return part.accept(new OperatorBuilder(query, tables, inner));
            });
    return run.mode() == RunMode.QUERY
        ? whole
        : new RecomputeOperator(
            run,
            recursion.types(),
            whole,
            () ->
                ClockUse.readsClock(recursion)
                    || recursion.scans().stream().anyMatch(scan -> !sources.apply(scan).isEmpty()));
  }

  @Override
  public Operator visit(PreviousRound round) {
    return output -> rounds.get(round.recursionId()).forEachSlice(slice -> output.accept(0, slice));
  }

  private static Operator eachBatch(Operator input, UnaryOperator<Batch> step) {
    return output ->
        input.run(
            (worker, batch) -> {
              Batch result = batch.size() == 0 ? batch : step.apply(batch);
              if (result.size() > 0) {
                output.accept(worker, result);
              }
            });
  }
}
