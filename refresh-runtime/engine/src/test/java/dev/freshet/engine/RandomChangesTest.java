package dev.freshet.engine;

import static dev.freshet.engine.Plans.call;
import static dev.freshet.engine.Plans.column;
import static dev.freshet.engine.Plans.distinct;
import static dev.freshet.engine.plan.AggregateFunction.COUNT;
import static dev.freshet.engine.plan.AggregateFunction.MAX;
import static dev.freshet.engine.plan.AggregateFunction.MIN;
import static dev.freshet.engine.plan.AggregateFunction.SUM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Aggregate;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.FrameBound;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.JoinKey;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Project;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.plan.SortKey;
import dev.freshet.engine.plan.UnionAll;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.engine.plan.WindowFunction;
import dev.freshet.engine.run.Resources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random changes through each operator must give what a recomputation gives, with ample memory and
 * with so little that everything spills.
 */
class RandomChangesTest {
  private static final List<SqlType> TYPES =
      List.of(SqlType.INTEGER, SqlType.INTEGER, SqlType.TEXT, SqlType.DOUBLE);
  private static final Plan A = Plans.scan(1, TYPES);
  private static final Plan B = Plans.scan(2, TYPES);
  private static final List<String> FLOATS =
      List.of("0.1", "-0", "0", "1e20", "-1e20", "3", "1e-30", "null");

  @TempDir static Path scratch;

  static Stream<Plan> plans() {
    List<Plan> plans = new ArrayList<>();
    Expression less = Functions.call("<", column(A, 1), new ColumnReference(5, SqlType.INTEGER));
    for (JoinType type : JoinType.values()) {
      plans.add(Plans.join(type, A, B, null));
      plans.add(Plans.join(type, A, B, less));
      plans.add(leading(2, Plans.join(type, A, B, less)));
    }
    plans.addAll(thresholds());
    List<JoinKey> keys =
        List.of(new JoinKey(0, 0, JoinKey.Nulls.DISTINCT), new JoinKey(3, 3, JoinKey.Nulls.EQUAL));
    plans.add(new Join(JoinType.FULL, A, A, keys, null));
    List<AggregateCall> calls =
        List.of(
            call(COUNT),
            call(COUNT, 2),
            call(SUM, 1),
            call(SUM, 3),
            call(MIN, 1),
            call(MAX, 2),
            distinct(COUNT, 3),
            distinct(SUM, 1));
    for (List<Integer> groupKeys : List.of(List.<Integer>of(), List.of(0), List.of(3, 2))) {
      plans.add(new Aggregate(A, groupKeys, calls));
    }
    plans.add(new Aggregate(new UnionAll(List.of(A, B)), List.of(0, 1), List.of()));
    List<SortKey> order =
        List.of(
            new SortKey(3, SortOrder.DESC_NULLS_FIRST), new SortKey(2, SortOrder.ASC_NULLS_LAST));
    plans.add(new Sort(A, List.of(), order, 3, 7));
    plans.add(new Sort(A, List.of(0), order, 0, 2));
    Plan counts =
        new Aggregate(Plans.join(JoinType.LEFT, A, B, less), List.of(0), List.of(call(COUNT, 5)));
    Plan histogram = new Aggregate(counts, List.of(1), List.of(call(COUNT), call(MAX, 0)));
    plans.add(
        new Sort(histogram, List.of(), List.of(new SortKey(1, SortOrder.DESC_NULLS_LAST)), 0, 3));
    plans.addAll(orderedPlans(order));
    return plans.stream();
  }

  /** Rows that are compared with a total, which moves and is not itself output. */
  private static List<Plan> thresholds() {
    Plan total = new Aggregate(B, List.of(), List.of(call(SUM, 1), call(COUNT, 1)));
    Expression mean =
        Functions.call(
            "/", new ColumnReference(4, SqlType.BIGINT), new ColumnReference(5, SqlType.BIGINT));
    List<Plan> plans = new ArrayList<>();
    for (String operator : List.of("<=", ">")) {
      Expression condition = Functions.call(operator, column(A, 1), mean);
      plans.add(leading(3, new Join(JoinType.INNER, A, total, List.of(), condition)));
      plans.add(new Join(JoinType.ANTI, A, total, List.of(), condition));
    }
    return plans;
  }

  private static Plan leading(int count, Plan input) {
    return new Project(
        input,
        IntStream.range(0, count).mapToObj(i -> column(input, i)).collect(Collectors.toList()));
  }

  private static List<Plan> orderedPlans(List<SortKey> order) {
    List<Plan> plans = new ArrayList<>();
    List<SortKey> byNumber = List.of(new SortKey(1, SortOrder.DESC_NULLS_LAST));
    FrameBound start = FrameBound.UNBOUNDED;
    FrameBound lastPeer = new FrameBound(FrameBound.Kind.PEERS, 0);
    WindowCall lead = WindowCall.nthValue(List.of(2), 1, rows(2), rows(2));
    List<WindowCall> nearby =
        List.of(
            lead,
            WindowCall.aggregate(MAX, List.of(1), rows(-1), rows(0)),
            WindowCall.nthValue(List.of(2), -1, start, rows(1)));
    List<WindowCall> running =
        List.of(
            lead,
            WindowCall.ranking(WindowFunction.ROW_NUMBER, 0),
            WindowCall.ranking(WindowFunction.RANK, 0),
            WindowCall.ranking(WindowFunction.DENSE_RANK, 0),
            WindowCall.aggregate(SUM, List.of(3), start, lastPeer),
            WindowCall.aggregate(COUNT, List.of(2), start, rows(-1)),
            WindowCall.aggregate(MIN, List.of(0), start, lastPeer),
            WindowCall.aggregate(MAX, List.of(2), start, rows(-1)),
            WindowCall.nthValue(List.of(2), 2, start, lastPeer));
    List<WindowCall> whole = List.of(WindowCall.ranking(WindowFunction.NTILE, 3), running.get(4));
    for (List<WindowCall> calls : List.of(nearby, running, running.subList(1, 5), whole)) {
      plans.add(new Window(A, List.of(0), byNumber, calls));
      plans.add(new Window(A, List.of(), order, calls));
    }
    plans.addAll(
        List.of(valueFrame(-1, 0), valueFrame(-1, 2), valueFrame(-3, -2), valueFrame(1, 1)));
    plans.addAll(List.of(percentiles(List.of()), percentiles(List.of(0))));
    plans.add(new Sort(A, List.of(0), byNumber, 0, 2, Sort.Ranking.RANK));
    plans.add(new Sort(A, List.of(), order, 0, 2, Sort.Ranking.DENSE_RANK));
    plans.add(
        new Aggregate(
            A,
            List.of(0),
            List.of(
                call(AggregateFunction.STDDEV_SAMP, 1),
                call(AggregateFunction.VAR_POP, 3),
                new AggregateCall(
                    AggregateFunction.STRING_AGG,
                    AggregateCall.Quantifier.ALL,
                    List.of(2, 2),
                    byNumber))));
    return plans;
  }

  /** A RANGE frame between two offsets from the first column. */
  private static Plan valueFrame(int from, int to) {
    Expression key = column(A, 0);
    Plan bounded =
        new Project(
            A,
            List.of(
                key,
                column(A, 1),
                Functions.call("+", key, Literal.of(SqlType.INTEGER, from)),
                Functions.call("+", key, Literal.of(SqlType.INTEGER, to))));
    List<WindowCall> calls =
        List.of(
            WindowCall.aggregate(
                SUM,
                List.of(1),
                new FrameBound(FrameBound.Kind.VALUE, 2),
                new FrameBound(FrameBound.Kind.VALUE, 3)),
            WindowCall.nthValue(
                List.of(1), -1, FrameBound.UNBOUNDED, new FrameBound(FrameBound.Kind.PEERS, 0)));
    return new Window(bounded, List.of(), List.of(new SortKey(0, SortOrder.ASC_NULLS_LAST)), calls);
  }

  private static Plan percentiles(List<Integer> groupKeys) {
    Plan input =
        new Project(
            A,
            List.of(
                column(A, 0),
                column(A, 2),
                column(A, 3),
                Literal.of(SqlType.DOUBLE, Double.doubleToLongBits(0.3))));
    List<AggregateCall> calls =
        List.of(
            new AggregateCall(
                AggregateFunction.PERCENTILE_DISC,
                AggregateCall.Quantifier.ALL,
                List.of(1, 3),
                List.of(new SortKey(1, SortOrder.DESC_NULLS_FIRST))),
            new AggregateCall(
                AggregateFunction.PERCENTILE_CONT,
                AggregateCall.Quantifier.ALL,
                List.of(2, 3),
                List.of(new SortKey(2, SortOrder.ASC_NULLS_LAST))));
    return new Aggregate(input, groupKeys, calls);
  }

  private static FrameBound rows(int later) {
    return new FrameBound(FrameBound.Kind.ROWS, later);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("plans")
  void smallTables(Plan plan) {
    check(plan, new Resources(scratch, 1, 1 << 26), new Sizes(6, 4, 3), 80);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("plans")
  void fewChangesAmongManyRows(Plan plan) {
    check(plan, new Resources(scratch, 1, 1 << 26), new Sizes(6, 60, 30), 60);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("plans")
  void spillingOnThreeThreads(Plan plan) {
    check(plan, new Resources(scratch, 3, 1 << 14), new Sizes(4500, 2000, 3), 2);
  }

  private static void check(Plan plan, Resources resources, Sizes sizes, int steps) {
    Random random = new Random(7);
    Engine engine = new Engine(resources);
    Engine roomy = new Engine(new Resources(scratch, 1, 1 << 28));
    MaintainedPlan maintained = new MaintainedPlan(engine, plan);
    Map<Long, Bag> tables = Map.of(1L, new Bag(TYPES), 2L, new Bag(TYPES));
    for (int step = 0; step < steps; step++) {
      Map<Long, Bag> changes = new TreeMap<>();
      for (long id = 1; id <= 2; id++) {
        changes.put(id, change(tables.get(id), random, sizes));
        tables.get(id).add(changes.get(id).toBatch());
      }
      maintained.apply(changes);
      Map<List<String>, Long> expected = MaintainedPlan.query(roomy, plan, tables);
      assertThat(maintained.result()).as("step %d", step).isEqualTo(expected);
      assertThat(MaintainedPlan.query(engine, plan, tables)).isEqualTo(expected);
    }

    Map<Long, Bag> everything = Map.of(1L, new Bag(TYPES), 2L, new Bag(TYPES));
    everything.forEach((id, change) -> change.add(tables.get(id).toBatch().negate()));
    maintained.apply(everything);
    assertThat(maintained.result()).isEqualTo(MaintainedPlan.query(roomy, plan, Map.of()));
    MaintainedPlan neverFilled = new MaintainedPlan(engine, plan);
    neverFilled.apply(Map.of());
    assertThat(maintained.stateSize()).isEqualTo(neverFilled.stateSize());
    assertThat(resources.memory().reserve(resources.memory().limitBytes()))
        .as("all memory is released")
        .isTrue();
  }

  private static Bag change(Bag table, Random random, Sizes sizes) {
    Bag change = new Bag(TYPES);
    table.weights().keySet().stream()
        .filter(row -> random.nextInt(sizes.rowsPerDelete) == 0)
        .forEach(row -> change.add(-1, row.toArray(new String[0])));
    for (int i = sizes.maxInserts - random.nextInt(7); i > 0; i--) {
      change.add(
          1 + random.nextInt(10) / 9,
          orNull(random, "" + random.nextInt(sizes.keyCount)),
          orNull(random, "" + random.nextInt(5)),
          orNull(random, "text " + random.nextInt(4)),
          FLOATS.get(random.nextInt(FLOATS.size())));
    }
    return change;
  }

  private static String orNull(Random random, String value) {
    return random.nextInt(8) == 0 ? "null" : value;
  }

  private static final class Sizes {
    private final int maxInserts;
    private final int keyCount;
    private final int rowsPerDelete;

    Sizes(int maxInserts, int keyCount, int rowsPerDelete) {
      this.maxInserts = maxInserts;
      this.keyCount = keyCount;
      this.rowsPerDelete = rowsPerDelete;
    }
  }
}
