package dev.freshet.engine.operator;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.plan.Aggregate;
import dev.freshet.engine.plan.Expand;
import dev.freshet.engine.plan.Filter;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.PlanVisitor;
import dev.freshet.engine.plan.PreviousRound;
import dev.freshet.engine.plan.Project;
import dev.freshet.engine.plan.Recursion;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.plan.UnionAll;
import dev.freshet.engine.plan.Values;
import dev.freshet.engine.plan.Window;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Guesses sizes from the rows that this run really has to read. It takes every join to follow a
 * foreign key: the larger input, thinned by the filters on both.
 */
final class RowEstimates implements PlanVisitor<RowEstimates.Estimate> {
  private static final double KEPT_BY_FILTER = 0.25;
  private static final double UNKNOWN_GROWTH = 100;
  private static final double GROUPS_PER_ROW = 0.1;

  private final Function<Scan, List<Split>> sources;
  private final Map<Integer, Batch> rounds;
  private final Map<Plan, Estimate> known = new IdentityHashMap<>();

  RowEstimates(Function<Scan, List<Split>> sources, Map<Integer, Batch> rounds) {
    this.rounds = rounds;
    this.sources = sources;
  }

  long rows(Plan plan) {
    return (long) of(plan).rows();
  }

  private Estimate of(Plan plan) {
    Estimate estimate = known.get(plan);
    if (estimate == null) {
      estimate = plan.accept(this);
      known.put(plan, estimate);
    }
    return estimate;
  }

  @Override
  public Estimate visit(Scan scan) {
    return new Estimate(sources.apply(scan).stream().mapToLong(Split::estimatedRows).sum(), 1);
  }

  @Override
  public Estimate visit(Values values) {
    return new Estimate(values.rows().size(), 1);
  }

  @Override
  public Estimate visit(Filter filter) {
    Estimate input = of(filter.input());
    return new Estimate(input.unfiltered, input.share * KEPT_BY_FILTER);
  }

  @Override
  public Estimate visit(Project project) {
    return of(project.input());
  }

  @Override
  public Estimate visit(Join join) {
    Estimate left = of(join.left());
    Estimate right = of(join.right());
    if (!join.type().givesPairs()) {
      return new Estimate(left.unfiltered, left.share * right.share);
    }
    if (join.keys().isEmpty()) {
      return new Estimate(left.unfiltered * right.unfiltered, left.share * right.share);
    }
    double unfiltered = Math.max(left.unfiltered, right.unfiltered);
    return join.type() == JoinType.INNER
        ? new Estimate(unfiltered, left.share * right.share)
        : new Estimate(unfiltered, Math.max(left.share, right.share));
  }

  @Override
  public Estimate visit(Lookup lookup) {
    return of(lookup.input());
  }

  @Override
  public Estimate visit(Aggregate aggregate) {
    return new Estimate(
        aggregate.keys().isEmpty() ? 1 : of(aggregate.input()).rows() * GROUPS_PER_ROW, 1);
  }

  @Override
  public Estimate visit(UnionAll union) {
    return new Estimate(union.inputs().stream().mapToLong(this::rows).sum(), 1);
  }

  @Override
  public Estimate visit(Sort sort) {
    Estimate input = of(sort.input());
    return sort.groupKeys().isEmpty() && sort.limit() < input.rows()
        ? new Estimate(input.unfiltered, sort.limit() / input.unfiltered)
        : input;
  }

  @Override
  public Estimate visit(Window window) {
    return of(window.input());
  }

  @Override
  public Estimate visit(Expand expand) {
    return new Estimate(of(expand.input()).rows() * UNKNOWN_GROWTH, 1);
  }

  @Override
  public Estimate visit(Recursion recursion) {
    return new Estimate(of(recursion.seed()).rows() * UNKNOWN_GROWTH, 1);
  }

  @Override
  public Estimate visit(PreviousRound round) {
    return new Estimate(
        rounds.containsKey(round.recursionId()) ? rounds.get(round.recursionId()).size() : 1, 1);
  }

  /** A number of rows, as a share of what it would be without filters. */
  static final class Estimate {
    private final double unfiltered;
    private final double share;

    Estimate(double unfiltered, double share) {
      this.unfiltered = unfiltered;
      this.share = share;
    }

    double rows() {
      return unfiltered * share;
    }
  }
}
