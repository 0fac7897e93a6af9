package dev.freshet.refresh.prune;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.Aggregate;
import dev.freshet.engine.plan.Filter;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Project;
import dev.freshet.engine.plan.Scan;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rules out partitions by evaluating a plan's own conditions on their values. */
public final class Pruning {
  private final Function<Scan, Optional<Table>> tables;
  private final EvaluationContext context;
  private final Map<Scan, Set<Partition>> ruledOut = new HashMap<>();

  private Pruning(Function<Scan, Optional<Table>> tables, EvaluationContext context) {
    this.tables = tables;
    this.context = context;
  }

  /** For a run that keeps no state. A scan of anything but a stored table has none. */
  public static Pruning ofQuery(
      Plan plan, Function<Scan, Optional<Table>> tables, EvaluationContext context) {
    Pruning pruning = new Pruning(tables, context);
    if (pruning.appliesTo(plan)) {
      pruning.takeFilters(plan, condition -> true);
      pruning.knownOf(plan);
    }
    return pruning;
  }

  /** Leaves out only rows that would never reach the state, in this run or in any other. */
  public static Pruning ofState(
      Plan plan, Function<Scan, Optional<Table>> tables, EvaluationContext context) {
    Pruning pruning = new Pruning(tables, context);
    if (pruning.appliesTo(plan)) {
      pruning.takeFilters(plan, Functions::isDeterministic);
    }
    return pruning;
  }

  /**
   * Also rules out what a join cannot match. The runner hands over the rows of a part of the plan.
   */
  public void narrowByJoins(Plan plan, BiConsumer<Plan, Consumer<Batch>> runner) {
    if (appliesTo(plan)) {
      new MatchedPartitions(this, context, runner).narrow(plan);
    }
  }

  /** Also rules out what can only give rows for unwanted partitions, which the caller discards. */
  public void narrowTo(Plan plan, Partitioning result, Predicate<Partition> wanted) {
    Origin.allOf(plan, result, context, this::isUsable)
        .forEach(
            (scan, origin) -> {
              Table table = tables.apply(scan).orElseThrow();
              List<Partition> partitions = PartitionValues.partitionsOf(table);
              Predicate<Partition> useful =
                  origin.partitionsFor(table, wanted.or(Partition.NONE::equals));
              ruleOut(scan, partitions, i -> !useful.test(partitions.get(i)));
            });
  }

  /** The partitions that a plan gives the rows of, if it gives each wholly or not at all. */
  public static Optional<Predicate<Partition>> wholePartitions(
      Plan plan, Table table, EvaluationContext context) {
    Plan rows = plan instanceof Project ? plan.input() : plan;
    if (!(rows instanceof Filter && rows.input() instanceof Scan)) {
      return Optional.empty();
    }
    Expression condition = ((Filter) rows).condition();
    if (!PartitionValues.determine(condition, (Scan) rows.input(), table)) {
      return Optional.empty();
    }
    List<Partition> partitions = List.copyOf(table.rows().liveFiles().partitions());
    PartitionValues results =
        new PartitionValues(
            condition, table.schema().partitioning().orElseThrow(), partitions, context);
    Set<Partition> chosen =
        IntStream.range(0, partitions.size())
            .filter(results::isTrue)
            .mapToObj(partitions::get)
            .collect(Collectors.toSet());
    return IntStream.range(0, partitions.size()).anyMatch(results::failed)
        ? Optional.empty()
        : Optional.of(chosen::contains);
  }

  private boolean appliesTo(Plan plan) {
    return plan.scans().stream()
            .flatMap(scan -> tables.apply(scan).stream())
            .anyMatch(table -> table.schema().partitionFieldId() != 0)
        && Trace.hasDistinctScans(plan);
  }

  /** The partitions that a scan needs; empty if that may be all. */
  public Optional<Predicate<Partition>> partitionsOf(Scan scan) {
    return Optional.ofNullable(ruledOut.get(scan))
        .map(needless -> Predicate.not(needless::contains));
  }

  /** A scan's table, without the partitions that it does not need. */
  public Table tableOf(Scan scan) {
    Table table = tables.apply(scan).orElseThrow();
    return partitionsOf(scan).map(table::in).orElse(table);
  }

  /** Takes what the filters right above the scans say. */
  private void takeFilters(Plan plan, Predicate<Expression> allowed) {
    if (plan instanceof Filter && plan.input() instanceof Scan) {
      Scan scan = (Scan) plan.input();
      implied(((Filter) plan).condition(), part -> allowed.test(part) && isUsable(scan, part))
          .ifPresent(condition -> add(scan, condition));
    }
    plan.inputs().forEach(input -> takeFilters(input, allowed));
  }

  /** A condition of usable parts that holds wherever the given one does. */
  private static Optional<Expression> implied(Expression condition, Predicate<Expression> usable) {
    if (usable.test(condition)) {
      return Optional.of(condition);
    }
    String name = condition instanceof Call ? ((Call) condition).name() : "";
    if (!name.equals("and") && !name.equals("or")) {
      return Optional.empty();
    }
    List<Expression> arguments = ((Call) condition).arguments();
    List<Expression> parts =
        arguments.stream()
            .flatMap(part -> implied(part, usable).stream())
            .collect(Collectors.toList());
    if (parts.isEmpty() || name.equals("or") && parts.size() < arguments.size()) {
      return Optional.empty();
    }
    return Optional.of(parts.size() == 1 ? parts.get(0) : Functions.call(name, parts));
  }

  /**
   * Returns conditions that all of a plan's rows meet, and passes them on to the scans that they
   * reach.
   */
  private Set<Expression> knownOf(Plan plan) {
    if (plan instanceof Join) {
      return knownOfJoin((Join) plan);
    }
    List<Set<Expression>> ofInputs =
        plan.inputs().stream().map(this::knownOf).collect(Collectors.toList());
    if (plan instanceof Filter) {
      for (Expression conjunct : Functions.conjuncts(((Filter) plan).condition())) {
        ofInputs.get(0).add(conjunct);
        if (!(plan.input() instanceof Scan)) {
          passDown(plan.input(), conjunct);
        }
      }
    }
    Set<Expression> known = new HashSet<>();
    for (Expression condition : ofInputs.size() == 1 ? ofInputs.get(0) : Set.<Expression>of()) {
      JoinSide.renumber(condition, column -> outputPosition(plan, column), plan)
          .filter(kept -> !kept.columns().isEmpty())
          .ifPresent(known::add);
    }
    return known;
  }

  /** Where a node with one input puts a column of that input, or -1. */
  private static int outputPosition(Plan plan, int column) {
    if (plan instanceof Project) {
      return plan.expressions()
          .indexOf(new ColumnReference(column, plan.input().types().get(column)));
    }
    return plan instanceof Aggregate ? ((Aggregate) plan).keys().indexOf(column) : column;
  }

  private Set<Expression> knownOfJoin(Join join) {
    Set<Expression> known = new HashSet<>();
    for (JoinSide side : JoinSide.both(join)) {
      for (Expression condition : knownOf(side.plan())) {
        Optional<Expression> ofMatches =
            side.acrossKeys(condition).filter(any -> side.other().needsMatch());
        ofMatches.ifPresent(other -> passDown(side.other().plan(), other));
        if (!side.isPadded()) {
          known.add(side.toOutput(condition));
        }
        if (!side.other().isPadded()) {
          ofMatches.map(side.other()::toOutput).ifPresent(known::add);
        }
      }
    }
    return known;
  }

  private void passDown(Plan plan, Expression condition) {
    Trace.of(plan, condition, this::isUsable).forEach(this::add);
  }

  boolean isStored(Scan scan) {
    return tables.apply(scan).isPresent();
  }

  boolean isUsable(Scan scan, Expression condition) {
    return tables
        .apply(scan)
        .filter(table -> PartitionValues.determine(condition, scan, table))
        .isPresent();
  }

  private void add(Scan scan, Expression condition) {
    Table table = tables.apply(scan).orElseThrow();
    List<Partition> partitions = PartitionValues.partitionsOf(table);
    PartitionValues results =
        new PartitionValues(
            condition, table.schema().partitioning().orElseThrow(), partitions, context);
    ruleOut(scan, partitions, i -> !results.failed(i) && !results.isTrue(i));
  }

  /** Rules out the partitions at some positions of the list. */
  void ruleOut(Scan scan, List<Partition> partitions, IntPredicate needless) {
    IntStream.range(0, partitions.size())
        .filter(needless)
        .mapToObj(partitions::get)
        .forEach(ruledOut.computeIfAbsent(scan, same -> new HashSet<>())::add);
  }
}
