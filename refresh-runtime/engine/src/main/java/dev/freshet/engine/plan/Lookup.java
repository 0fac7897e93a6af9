package dev.freshet.engine.plan;

import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Joins each row, once, to a table as it is when the row arrives. The table's later changes have no
 * effect. The output and the condition have the row's columns and then the table's.
 */
public final class Lookup extends Plan {
  private final JoinType type;
  private final List<Integer> keys;
  private final List<Expression> dimensionKeys;
  private final Expression condition;
  private final LookupPolicy policy;

  /**
   * @param type INNER or LEFT
   * @param keys columns of the facts; at least one. A null equals nothing
   * @param dimensionKeys what each key must equal, in the same form, over the dimension's columns
   * @param condition null if the keys are all there is
   */
  public Lookup(
      JoinType type,
      Plan facts,
      Scan dimension,
      List<Integer> keys,
      List<Expression> dimensionKeys,
      Expression condition,
      LookupPolicy policy) {
    super(
        List.of(facts, dimension),
        Stream.concat(facts.types().stream(), dimension.types().stream())
            .collect(Collectors.toList()));
    this.type = type;
    this.keys = List.copyOf(keys);
    this.dimensionKeys = List.copyOf(dimensionKeys);
    this.condition = condition;
    this.policy = policy;
  }

  /** Every lookup of a plan. */
  public static List<Lookup> allIn(Plan plan) {
    List<Lookup> all = new ArrayList<>();
    plan.inputs().forEach(input -> all.addAll(allIn(input)));
    if (plan instanceof Lookup) {
      all.add((Lookup) plan);
    }
    return all;
  }

  /** The scans whose changes reach a plan's result: all but the dimensions. */
  public static List<Scan> followedScans(Plan plan) {
    List<Scan> scans = new ArrayList<>(plan.scans());
    allIn(plan).forEach(lookup -> scans.remove(lookup.dimension()));
    return scans;
  }

  /** The column that a dimension's key is, or is a widening cast of. */
  public static Optional<ColumnReference> columnOf(Expression key) {
    if (!(key instanceof Call) || !Casts.NAME.equals(((Call) key).name())) {
      return Optional.of(key)
          .filter(ColumnReference.class::isInstance)
          .map(ColumnReference.class::cast);
    }
    Expression operand = ((Call) key).arguments().get(0);
    TypeKind from = operand.type().kind();
    TypeKind to = key.type().kind();
    boolean widens =
        from.isText() && to == TypeKind.TEXT
            || from.isInteger() && to.isInteger()
            || (from.isInteger() || from == TypeKind.NUMERIC)
                && to == TypeKind.NUMERIC
                && key.type().scale() >= operand.type().scale();
    return widens ? columnOf(operand) : Optional.empty();
  }

  public JoinType type() {
    return type;
  }

  public Scan dimension() {
    return (Scan) inputs().get(1);
  }

  public List<Integer> keys() {
    return keys;
  }

  public List<Expression> dimensionKeys() {
    return dimensionKeys;
  }

  /**
   * It is not among the {@link #expressions}: it is evaluated once, so the clock never moves it.
   */
  public Optional<Expression> condition() {
    return Optional.ofNullable(condition);
  }

  public LookupPolicy policy() {
    return policy;
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return new Lookup(
        type, newInputs.get(0), (Scan) newInputs.get(1), keys, dimensionKeys, condition, policy);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
