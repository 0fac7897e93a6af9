package dev.freshet.refresh.prune;

import dev.freshet.data.error.FreshetException;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.Aggregate;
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
import dev.freshet.engine.plan.UnionAll;
import dev.freshet.engine.plan.Values;
import dev.freshet.engine.plan.Window;
import dev.freshet.storage.catalog.Partitioning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Follows a value of a plan's rows down to its scans. To leave out of those scans the rows that
 * give certain values is to leave exactly the rows with those values out of the result. Where no
 * scans have that effect, as under a LIMIT or for a sum, the trace is empty.
 */
final class Trace implements PlanVisitor<Map<Scan, Expression>> {
  private final Expression value;
  private final BiPredicate<Scan, Expression> usable;

  private Trace(Expression value, BiPredicate<Scan, Expression> usable) {
    this.value = value;
    this.usable = usable;
  }

  /** The value as each scan's columns give it. It ends only in scans that can use it. */
  static Map<Scan, Expression> of(
      Plan plan, Expression value, BiPredicate<Scan, Expression> usable) {
    return plan.accept(new Trace(value, usable));
  }

  /** Sources are asked for rows by scan, so one that stands in two places must give them all. */
  static boolean hasDistinctScans(Plan plan) {
    List<Scan> scans = plan.scans();
    return Set.copyOf(scans).size() == scans.size();
  }

  @Override
  public Map<Scan, Expression> visit(Scan scan) {
    return usable.test(scan, value) ? Map.of(scan, value) : Map.of();
  }

  @Override
  public Map<Scan, Expression> visit(Values values) {
    return Map.of();
  }

  @Override
  public Map<Scan, Expression> visit(Filter filter) {
    return filter.input().accept(this);
  }

  @Override
  public Map<Scan, Expression> visit(Project project) {
    Expression inlined;
    try {
      inlined = value.replaceColumns(column -> project.expressions().get(column.index()));
    } catch (FreshetException tooLarge) {
      return Map.of();
    }
    boolean readsClock =
        !value.columns().stream()
            .mapToObj(project.expressions()::get)
            .allMatch(Functions::isDeterministic);
    return readsClock ? Map.of() : of(project.input(), inlined, usable);
  }

  @Override
  public Map<Scan, Expression> visit(Join join) {
    for (JoinSide side : JoinSide.both(join)) {
      Optional<Expression> own = side.fromOutput(value).filter(any -> !side.isPadded());
      if (own.isPresent()) {
        Map<Scan, Expression> traced = new HashMap<>(of(side.plan(), own.get(), usable));
        // Unless this side loses the same rows, those that stay would miss their matches.
        if (!traced.isEmpty() || side.needsMatch()) {
          side.acrossKeys(own.get())
              .ifPresent(other -> traced.putAll(of(side.other().plan(), other, usable)));
        }
        return traced;
      }
    }
    return Map.of();
  }

  @Override
  public Map<Scan, Expression> visit(Lookup lookup) {
    // It takes a row that it is not given for deleted, and would forget its matches.
    return Map.of();
  }

  @Override
  public Map<Scan, Expression> visit(Aggregate aggregate) {
    List<Integer> keys = aggregate.keys();
    if (keys.isEmpty() || value.columns().length() > keys.size()) {
      return Map.of();
    }
    Expression below =
        value.replaceColumns(
            column -> new ColumnReference(keys.get(column.index()), column.type()));
    return withinGroups(aggregate.input(), keys, below);
  }

  @Override
  public Map<Scan, Expression> visit(UnionAll union) {
    Map<Scan, Expression> traced = new HashMap<>();
    for (Plan input : union.inputs()) {
      Map<Scan, Expression> part = input.accept(this);
      if (part.isEmpty()) {
        return part;
      }
      traced.putAll(part);
    }
    return traced;
  }

  @Override
  public Map<Scan, Expression> visit(Sort sort) {
    return sort.keepsAllRows()
        ? sort.input().accept(this)
        : withinGroups(sort.input(), sort.groupKeys(), value);
  }

  @Override
  public Map<Scan, Expression> visit(Window window) {
    return withinGroups(window.input(), window.partitionKeys(), value);
  }

  @Override
  public Map<Scan, Expression> visit(Expand expand) {
    return value.columns().length() > expand.input().types().size()
        ? Map.of()
        : expand.input().accept(this);
  }

  @Override
  public Map<Scan, Expression> visit(Recursion recursion) {
    return Map.of();
  }

  @Override
  public Map<Scan, Expression> visit(PreviousRound round) {
    return Map.of();
  }

  /** Only a value that is the same for a whole group can pass. */
  private Map<Scan, Expression> withinGroups(Plan input, List<Integer> keys, Expression below) {
    boolean isOfGroup =
        below.columns().stream()
            .allMatch(
                column -> keys.contains(column) && Partitioning.allows(input.types().get(column)));
    return isOfGroup ? of(input, below, usable) : Map.of();
  }
}
