package dev.freshet.engine;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.JoinKey;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Short ways to write plans in tests. */
final class Plans {
  private Plans() {}

  static Scan scan(long id, List<SqlType> types) {
    List<Integer> fields = IntStream.range(0, types.size()).boxed().collect(Collectors.toList());
    List<String> names = fields.stream().map(field -> "c" + field).collect(Collectors.toList());
    return new Scan(id, "t" + id, fields, names, types);
  }

  static Expression column(Plan plan, int index) {
    return new ColumnReference(index, plan.types().get(index));
  }

  static AggregateCall call(AggregateFunction function, Integer... arguments) {
    return new AggregateCall(function, AggregateCall.Quantifier.ALL, List.of(arguments));
  }

  static AggregateCall distinct(AggregateFunction function, int argument) {
    return new AggregateCall(function, AggregateCall.Quantifier.DISTINCT, List.of(argument));
  }

  static Join join(JoinType type, Plan left, Plan right, Expression condition) {
    return new Join(
        type, left, right, List.of(new JoinKey(0, 0, JoinKey.Nulls.DISTINCT)), condition);
  }
}
