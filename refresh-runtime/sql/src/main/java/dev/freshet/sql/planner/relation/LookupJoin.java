package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.JoinKey;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.LookupPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * An inner or left join of each row to a table as it is when the row arrives. Its expressions are
 * the conjuncts of its condition. No pass may put anything between it and the table.
 */
public final class LookupJoin extends Relation {
  /** Where the table's rows are. */
  public enum Location {
    WAREHOUSE,
    /** Two readings in one refresh may then differ. */
    OUTSIDE
  }

  private final JoinType type;
  private final LookupPolicy policy;
  private final Location location;

  public LookupJoin(
      JoinType type,
      Relation facts,
      TableScan dimension,
      List<Expression> conditions,
      LookupPolicy policy,
      Location location) {
    super(
        List.of(facts, dimension),
        Conditions.conjuncts(conditions),
        concat(facts.columns(), dimension.columns()));
    this.type = type;
    this.policy = policy;
    this.location = location;
  }

  /** The lookups of outside tables in a relation. The copies of one share its policy. */
  public static List<LookupJoin> outsideIn(Relation relation) {
    List<LookupJoin> all = new ArrayList<>();
    relation.inputs().forEach(input -> all.addAll(outsideIn(input)));
    if (relation instanceof LookupJoin && ((LookupJoin) relation).location == Location.OUTSIDE) {
      all.add((LookupJoin) relation);
    }
    return all;
  }

  public JoinType type() {
    return type;
  }

  public TableScan dimension() {
    return (TableScan) inputs().get(1);
  }

  public LookupPolicy policy() {
    return policy;
  }

  /**
   * The conjunct as an equality of a fact's value, on its left, and the dimension's, if it is one.
   */
  public Optional<Equality> keyOf(Expression conjunct) {
    return Equality.of(conjunct)
        .filter(
            equality ->
                equality.nulls() == JoinKey.Nulls.DISTINCT && Functions.isDeterministic(conjunct))
        .flatMap(equality -> equality.between(input().columns(), dimension().columns()));
  }

  public LookupJoin with(Relation facts, List<Expression> conditions) {
    return new LookupJoin(type, facts, dimension(), conditions, policy, location);
  }

  @Override
  public Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    return with(newInputs.get(0), Expressions.map(expressions(), rewrite));
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
