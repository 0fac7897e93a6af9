package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.AggregateFunction;
import java.util.List;

/** As {@link Extreme}, for a type whose values do not sort as they are held. */
final class RankedExtreme implements Accumulator {
  private final SqlType type;
  private final Ranks ranks;
  private final Extreme extreme;

  RankedExtreme(SqlType type, AggregateFunction function) {
    this.type = type;
    ranks = new Ranks(type);
    extreme = new Extreme(SqlType.BYTEA, function);
  }

  @Override
  public List<SqlType> stateTypes() {
    return List.of(type);
  }

  @Override
  public void reserve(int groupCount) {
    extreme.reserve(groupCount);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    extreme.add(groups, arguments.withColumns(ranks.of(arguments.column(0))));
  }

  @Override
  public void merge(int[] groups, Batch states) {
    add(groups, states);
  }

  @Override
  public Batch state(int groupCount) {
    return Batch.of(groupCount, ranks.values(extreme.state(groupCount).column(0)));
  }

  @Override
  public Vector result(Batch states, RowErrors errors) {
    return states.column(0);
  }
}
