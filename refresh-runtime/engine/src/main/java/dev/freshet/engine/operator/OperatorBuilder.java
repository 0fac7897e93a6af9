package dev.freshet.engine.operator;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.aggregate.AggregateOperator;
import dev.freshet.engine.expression.Evaluator;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.join.JoinOperator;
import dev.freshet.engine.plan.Aggregate;
import dev.freshet.engine.plan.Filter;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PlanVisitor;
import dev.freshet.engine.plan.Project;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.plan.UnionAll;
import dev.freshet.engine.plan.Values;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.RowCondition;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.sort.SortOperator;
import dev.freshet.engine.sort.TopRowsOperator;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Turns a plan into the operators of one run. Inputs are built first, from left to right. */
public final class OperatorBuilder implements PlanVisitor<Operator> {
  private final Run run;
  private final Function<Scan, List<Split>> sources;
  private final RowEstimates estimates;

  public OperatorBuilder(Run run, Function<Scan, List<Split>> sources) {
    Map<Scan, List<Split>> splits = new IdentityHashMap<>();
    this.run = run;
    this.sources = scan -> splits.computeIfAbsent(scan, sources);
    estimates = new RowEstimates(this.sources);
  }

  /** The operator for a whole plan. */
  public Operator build(Plan root) {
    if (root instanceof Project) {
      return project((Project) root, build(root.input()));
    }
    if (run.mode() == RunMode.QUERY && root instanceof Sort) {
      Sort sort = (Sort) root;
      if (sort.keys().isEmpty() && sort.groupKeys().isEmpty()) {
        return new FirstRowsOperator(sort, sort.input().accept(this));
      }
    }
    return root.accept(this);
  }

  @Override
  public Operator visit(Scan scan) {
    return new ScanOperator(run, sources.apply(scan));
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
    RowCondition condition = new RowCondition(run, filter.condition());
    return eachBatch(filter.input().accept(this), condition::filter);
  }

  @Override
  public Operator visit(Project project) {
    return project(project, project.input().accept(this));
  }

  private Operator project(Project project, Operator input) {
    Evaluator evaluator = Evaluator.compile(project.expressions(), run.context());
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
    return new JoinOperator(
        run, join, join.left().accept(this), join.right().accept(this), estimates::rows);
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
