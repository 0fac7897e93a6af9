package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.AggregateCall;
import java.util.List;
import java.util.function.UnaryOperator;

/** A seed's rows, and what a step makes of the {@link RoundRows}. Its columns have an order. */
public final class RecursiveUnion extends Relation {
  private final int id;
  private final AggregateCall.Quantifier quantifier;
  private final List<List<ColumnReference>> sources;

  /** The inputs are the seed and the step. For each, the sources say what gives each column. */
  public RecursiveUnion(
      int id,
      AggregateCall.Quantifier quantifier,
      List<Relation> inputs,
      List<List<ColumnReference>> sources,
      List<ColumnReference> columns) {
    super(inputs, List.of(), columns);
    this.id = id;
    this.quantifier = quantifier;
    this.sources = List.copyOf(sources);
  }

  public int id() {
    return id;
  }

  public AggregateCall.Quantifier quantifier() {
    return quantifier;
  }

  public Relation seed() {
    return inputs().get(0);
  }

  public Relation step() {
    return inputs().get(1);
  }

  public List<ColumnReference> sources(int input) {
    return sources.get(input);
  }

  @Override
  public Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    return new RecursiveUnion(id, quantifier, newInputs, sources, List.copyOf(columns()));
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
