package dev.freshet.sql.planner.relation;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** An immutable node. Its columns have no order. */
public abstract class Relation {
  public static final int MAX_NODES = 10_000;
  public static final int MAX_DEPTH = 300;

  private final List<Relation> inputs;
  private final List<Expression> expressions;
  private final Set<ColumnReference> columns;
  private final Set<ColumnReference> freeColumns = new LinkedHashSet<>();
  private final int nodes;
  private final int depth;

  Relation(
      List<Relation> inputs,
      Collection<Expression> expressions,
      Collection<ColumnReference> columns) {
    this.inputs = List.copyOf(inputs);
    this.expressions = List.copyOf(expressions);
    this.columns = Collections.unmodifiableSet(new LinkedHashSet<>(columns));
    freeColumns.addAll(Expressions.columnsOf(expressions));
    inputs.forEach(input -> freeColumns.removeAll(input.columns));
    int nodesBelow = 0;
    int depthBelow = 0;
    for (Relation input : inputs) {
      freeColumns.addAll(input.freeColumns);
      nodesBelow += input.nodes;
      depthBelow = Math.max(depthBelow, input.depth);
    }
    nodes = nodesBelow + 1;
    depth = depthBelow + 1;
    if (nodes > MAX_NODES || depth > MAX_DEPTH) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED,
          "the query is too complex: a plan has at most "
              + MAX_NODES
              + " steps, "
              + MAX_DEPTH
              + " deep");
    }
  }

  public static List<ColumnReference> concat(
      Collection<ColumnReference> first, Collection<ColumnReference> second) {
    List<ColumnReference> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }

  public final List<Relation> inputs() {
    return inputs;
  }

  /** The first input. */
  public final Relation input() {
    return inputs.get(0);
  }

  /** What this node itself evaluates. */
  public final List<Expression> expressions() {
    return expressions;
  }

  public final Set<ColumnReference> columns() {
    return columns;
  }

  /** The columns of enclosing queries that this node, or one below it, reads. */
  public final Set<ColumnReference> freeColumns() {
    return Collections.unmodifiableSet(freeColumns);
  }

  /** Whether an expression reads only columns of this relation. */
  public final boolean provides(Expression expression) {
    return columns.containsAll(Expressions.columnsOf(expression));
  }

  /** How many nodes this one and those below it are. */
  public final int size() {
    return nodes;
  }

  /** The same node over other inputs, with each of its own expressions rewritten. */
  public abstract Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite);

  public final Relation mapInputs(UnaryOperator<Relation> rewrite) {
    List<Relation> rewritten = new ArrayList<>();
    for (Relation input : inputs) {
      rewritten.add(rewrite.apply(input));
    }
    return copy(rewritten, UnaryOperator.identity());
  }

  /** The relation with the expressions of this node, and of all below it, rewritten. */
  public final Relation mapExpressions(UnaryOperator<Expression> rewrite) {
    return copy(
        Expressions.map(inputs, (Relation input) -> input.mapExpressions(rewrite)), rewrite);
  }

  public abstract <R> R accept(RelationVisitor<R> visitor);
}
