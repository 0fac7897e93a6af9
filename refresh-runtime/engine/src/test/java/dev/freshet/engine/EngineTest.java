package dev.freshet.engine;

import static dev.freshet.engine.Plans.call;
import static dev.freshet.engine.Plans.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.hash.KeyTable;
import dev.freshet.engine.hash.RowHash;
import dev.freshet.engine.plan.Aggregate;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.Filter;
import dev.freshet.engine.plan.FrameBound;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.Overlap;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Project;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.plan.SortKey;
import dev.freshet.engine.plan.UnionAll;
import dev.freshet.engine.plan.Values;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.engine.run.Resources;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EngineTest {
  private static final List<SqlType> PAIR = List.of(SqlType.INTEGER, SqlType.INTEGER);
  private static final Plan A = Plans.scan(1, PAIR);
  private static final Plan B = Plans.scan(2, PAIR);

  @TempDir Path scratch;
  private Engine engine;

  @BeforeEach
  void createEngine() {
    engine = new Engine(new Resources(scratch, 2, 1 << 16));
  }

  @Test
  void aPairThatNeverExistedTogetherRaisesNoError() {
    Plan joined = Plans.join(JoinType.INNER, A, B, null);
    Expression gap = Functions.call("-", column(joined, 1), column(joined, 3));
    MaintainedPlan plan =
        new MaintainedPlan(
            engine,
            new Project(
                joined, List.of(Functions.call("/", Literal.of(SqlType.INTEGER, 10), gap))));
    plan.apply(Map.of(1L, new Bag(PAIR).add(1, "1", "5"), 2L, new Bag(PAIR).add(1, "1", "3")));

    plan.apply(
        Map.of(
            1L,
            new Bag(PAIR).add(-1, "1", "5").add(1, "1", "3"),
            2L,
            new Bag(PAIR).add(-1, "1", "3").add(1, "1", "5")));

    assertThat(plan.result()).isEqualTo(Map.of(List.of("-5"), 1L));
    assertThatThrownBy(() -> plan.apply(Map.of(2L, new Bag(PAIR).add(1, "1", "3"))))
        .hasMessage("division by zero");
  }

  @Test
  void aFloatSumRecoversFromAHugeValueAndFromNan() {
    List<SqlType> types = List.of(SqlType.DOUBLE);
    MaintainedPlan plan = new MaintainedPlan(engine, sumOf(types));
    plan.apply(
        Map.of(1L, new Bag(types).add(1, "1e300").add(1, "1e100").add(1, "1").add(1, "NaN")));
    assertThat(plan.result()).isEqualTo(Map.of(List.of("NaN"), 1L));

    plan.apply(Map.of(1L, new Bag(types).add(-1, "1e300").add(-1, "1e100").add(-1, "NaN")));

    assertThat(plan.result()).isEqualTo(Map.of(List.of("1"), 1L));
  }

  @Test
  void aSumMayPassThirtyEightDigitsButNotEndThere() {
    List<SqlType> types = List.of(SqlType.numeric(38, 0));
    String largest = "9".repeat(38);
    Bag rows = new Bag(types).add(5, largest).add(4, "-" + largest);
    assertThat(MaintainedPlan.query(engine, sumOf(types), Map.of(1L, rows)))
        .isEqualTo(Map.of(List.of(largest), 1L));

    assertThatThrownBy(
            () -> MaintainedPlan.query(engine, sumOf(types), Map.of(1L, rows.add(1, "1"))))
        .hasMessageContaining("out of range");
  }

  @Test
  void aChangeReadsOnlyTheStateThatItTouches() {
    Plan joined = Plans.join(JoinType.LEFT, A, B, null);
    Plan grouped = new Aggregate(joined, List.of(0), List.of(call(AggregateFunction.MAX, 3)));
    MaintainedPlan plan =
        new MaintainedPlan(
            engine,
            new Sort(grouped, List.of(), List.of(new SortKey(1, SortOrder.DESC_NULLS_LAST)), 0, 1));
    Bag left = new Bag(PAIR);
    Bag right = new Bag(PAIR);
    IntStream.range(0, 10).forEach(key -> left.add(1, "" + key, "0"));
    IntStream.range(0, 10_000).forEach(value -> right.add(1, "" + value % 10, "" + value));
    plan.apply(Map.of(1L, left, 2L, right));

    long rowsRead = plan.apply(Map.of(2L, new Bag(PAIR).add(-1, "9", "9999")));

    assertThat(plan.result()).isEqualTo(Map.of(List.of("8", "9998"), 1L));
    assertThat(rowsRead).isLessThan(12);
  }

  @Test
  void rowsEnterAndLeaveAsTheClockMovesWithoutAScan() {
    List<SqlType> types = List.of(SqlType.TIMESTAMPTZ);
    Plan events = Plans.scan(1, types);
    Plan due = new Filter(events, Functions.call(">=", Functions.call("now"), column(events, 0)));
    MaintainedPlan plan =
        new MaintainedPlan(
            engine, new Aggregate(due, List.of(), List.of(call(AggregateFunction.COUNT))));
    Bag rows = new Bag(types).add(1, "null");
    IntStream.range(0, 1000)
        .forEach(second -> rows.add(1, Instant.ofEpochSecond(second).toString()));
    plan.apply(Map.of(1L, rows), Instant.ofEpochSecond(499));

    assertThat(plan.apply(Map.of(), Instant.ofEpochSecond(502))).isLessThan(8);
    assertThat(plan.result()).isEqualTo(Map.of(List.of("503"), 1L));
    plan.apply(
        Map.of(1L, new Bag(types).add(-1, "1970-01-01T00:08:21Z").add(-1, "1970-01-01T00:00:01Z")),
        Instant.ofEpochSecond(9));
    assertThat(plan.result()).isEqualTo(Map.of(List.of("9"), 1L));
  }

  @Test
  void rowsChangeGroupsAsTheClockMovesWithoutAScan() {
    List<SqlType> types = List.of(SqlType.TIMESTAMPTZ);
    Plan events = Plans.scan(1, types);
    Expression isDue = Functions.call(">=", Functions.call("now"), column(events, 0));
    Plan notDue = new Filter(events, Functions.call("is_not_true", isDue));
    Plan marked =
        new UnionAll(
            List.of(
                new Project(events, List.of(isDue)),
                new Project(notDue, List.of(Literal.ofNull(SqlType.BOOLEAN)))));
    MaintainedPlan plan =
        new MaintainedPlan(
            engine, new Aggregate(marked, List.of(0), List.of(call(AggregateFunction.COUNT))));
    Bag rows = new Bag(types).add(1, "null");
    IntStream.range(0, 1000)
        .forEach(second -> rows.add(1, Instant.ofEpochSecond(second).toString()));
    plan.apply(Map.of(1L, rows), Instant.ofEpochSecond(499));

    assertThat(plan.apply(Map.of(), Instant.ofEpochSecond(502))).isLessThan(20);
    assertThat(plan.result().keySet())
        .containsExactlyInAnyOrder(
            List.of("t", "503"), List.of("f", "497"), List.of("null", "499"));
    plan.apply(
        Map.of(1L, new Bag(types).add(-1, "1970-01-01T00:08:21Z").add(-1, "null")),
        Instant.ofEpochSecond(9));
    assertThat(plan.result().keySet())
        .containsExactlyInAnyOrder(List.of("t", "10"), List.of("f", "989"), List.of("null", "989"));
  }

  @Test
  void rowsThatComeFromTheClockAloneFollowIt() {
    Plan today =
        new Project(new Values(List.of(), Batch.of(1)), List.of(Functions.call("current_date")));
    MaintainedPlan plan = new MaintainedPlan(engine, today);
    plan.apply(Map.of(), Instant.EPOCH);
    plan.apply(Map.of(), Instant.parse("1970-01-03T00:00:00Z"));
    assertThat(plan.result()).isEqualTo(Map.of(List.of("1970-01-03"), 1L));
  }

  @Test
  void aComparisonWithTheClockFailsOnlyTheRowsThatReachIt() {
    List<SqlType> types = List.of(SqlType.BOOLEAN, SqlType.TEXT);
    Plan events = Plans.scan(1, types);
    Expression due =
        Functions.call(
            "<", Casts.explicit(column(events, 1), SqlType.TIMESTAMPTZ), Functions.call("now"));
    MaintainedPlan plan =
        new MaintainedPlan(
            engine, new Project(events, List.of(Functions.call("case", column(events, 0), due))));
    plan.apply(Map.of(1L, new Bag(types).add(1, "f", "soon").add(1, "t", "1970-01-01T00:00:05Z")));

    plan.apply(Map.of(), Instant.ofEpochSecond(9));

    assertThat(plan.result()).isEqualTo(Map.of(List.of("null"), 1L, List.of("t"), 1L));
    assertThatThrownBy(() -> plan.apply(Map.of(1L, new Bag(types).add(1, "t", "soon"))))
        .hasMessageContaining("soon");
  }

  @Test
  void anAppendedRowReadsOnlyTheEndOfItsWindow() {
    List<SortKey> order = List.of(new SortKey(0, SortOrder.ASC_NULLS_LAST));
    FrameBound previous = new FrameBound(FrameBound.Kind.ROWS, -1);
    List<WindowCall> calls =
        List.of(
            WindowCall.nthValue(List.of(0), 1, previous, previous),
            WindowCall.aggregate(AggregateFunction.MAX, List.of(1), FrameBound.UNBOUNDED, previous),
            WindowCall.aggregate(
                AggregateFunction.SUM,
                List.of(1),
                FrameBound.UNBOUNDED,
                new FrameBound(FrameBound.Kind.PEERS, 0)));
    MaintainedPlan plan = new MaintainedPlan(engine, new Window(A, List.of(), order, calls));
    Bag rows = new Bag(PAIR);
    IntStream.range(0, 1000).forEach(key -> rows.add(1, "" + key, "2"));
    plan.apply(Map.of(1L, rows));

    assertThat(plan.apply(Map.of(1L, new Bag(PAIR).add(1, "1000", "5")))).isLessThan(10);
    assertThat(plan.result()).hasSize(1001).containsKey(List.of("1000", "5", "999", "2", "2005"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"integer", "double precision", "numeric(20,10)"})
  void overlappingSpansAreFoundWithoutReadingTheRest(String typeName) {
    SqlType type = SqlType.parse(typeName);
    List<SqlType> span = List.of(type, type);
    Plan left = Plans.scan(1, span);
    Plan right = Plans.scan(2, span);
    Expression overlaps =
        Functions.call(
            "and",
            Functions.call("<", column(left, 0), new ColumnReference(3, type)),
            Functions.call(">=", column(left, 1), new ColumnReference(2, type)));
    Join indexed = new Join(JoinType.FULL, left, right, List.of(), overlaps);
    Join everyPair =
        new Join(JoinType.FULL, left, right, List.of(), Functions.call("is_true", overlaps));
    assertThat(Overlap.of(indexed)).isPresent();
    assertThat(Overlap.of(everyPair)).isEmpty();
    MaintainedPlan plan = new MaintainedPlan(engine, indexed);
    MaintainedPlan expected = new MaintainedPlan(engine, everyPair);
    Random random = new Random(5);
    Map<Long, Bag> previous = Map.of(1L, new Bag(span), 2L, new Bag(span));
    long rowsRead = 0;
    long rowsReadForEveryPair = 0;
    for (int step = 0; step < 20; step++) {
      Map<Long, Bag> added =
          Map.of(
              1L,
              randomSpans(span, random, step == 0 ? 300 : 4),
              2L,
              randomSpans(span, random, step == 0 ? 300 : 4));
      Map<Long, Bag> changes = Map.of(1L, new Bag(span), 2L, new Bag(span));
      for (long id = 1; id <= 2; id++) {
        changes.get(id).add(added.get(id).toBatch());
        changes.get(id).add(previous.get(id).toBatch().filter(row -> row < 2).negate());
      }
      previous = added;
      rowsRead += plan.apply(changes);
      rowsReadForEveryPair += expected.apply(changes);
      assertThat(plan.result()).isEqualTo(expected.result());
    }
    assertThat(rowsRead).isLessThan(rowsReadForEveryPair / 3);
  }

  private static Bag randomSpans(List<SqlType> types, Random random, int count) {
    Bag spans = new Bag(types);
    for (int i = 0; i < count; i++) {
      int start = random.nextInt(10_000) - 5000;
      int length = random.nextInt(1 << random.nextInt(7)) - 3;
      spans.add(1, "" + start, random.nextInt(30) == 0 ? "null" : "" + (start + length));
    }
    return spans;
  }

  @Test
  void aMovingThresholdReadsOnlyTheRowsThatItPasses() {
    Expression ratio = Functions.call("/", column(A, 0), column(A, 1));
    Expression above = Functions.call(">", ratio, new ColumnReference(2, SqlType.INTEGER));
    Plan joined = new Join(JoinType.INNER, A, B, List.of(), above);
    MaintainedPlan plan = new MaintainedPlan(engine, new Project(joined, List.of(column(A, 0))));
    Bag rows = new Bag(PAIR);
    IntStream.range(0, 1000)
        .forEach(value -> rows.add(1, "" + value, "1").add(1, "null", "" + value));
    plan.apply(Map.of(1L, rows, 2L, new Bag(PAIR).add(1, "500", "0")));

    assertThat(plan.apply(Map.of(2L, new Bag(PAIR).add(-1, "500", "0").add(1, "497", "0"))))
        .isLessThan(8);
    assertThat(plan.result()).hasSize(502).containsKey(List.of("498"));

    plan.apply(Map.of(1L, new Bag(PAIR).add(1, "7", "0"), 2L, new Bag(PAIR).add(-1, "497", "0")));
    assertThat(plan.result()).isEmpty();
    assertThatThrownBy(() -> plan.apply(Map.of(2L, new Bag(PAIR).add(1, "900", "0"))))
        .hasMessage("division by zero");
  }

  @Test
  void aSpilledSortComesOutInOrder() {
    Bag rows = new Bag(PAIR);
    new Random(3).ints(30_000).forEach(value -> rows.add(1, "0", "" + value));
    Plan sort =
        new Sort(A, List.of(), List.of(new SortKey(1, SortOrder.ASC_NULLS_LAST)), 0, Sort.NO_LIMIT);

    List<Integer> values =
        MaintainedPlan.query(engine, sort, Map.of(1L, rows)).keySet().stream()
            .map(row -> Integer.valueOf(row.get(1)))
            .collect(Collectors.toList());

    assertThat(values).hasSize(rows.weights().size()).isSorted();
  }

  @Test
  void aLimitWithoutAnOrderStopsTheScan() {
    Batch rows = new Bag(PAIR).add(1, "1", "2").add(1, "3", "4").toBatch();
    Bag result = new Bag(PAIR);

    long rowsRead =
        engine.query(
            new Sort(A, List.of(), List.of(), 0, 1),
            scan -> Collections.nCopies(100, Split.of(rows)),
            MaintainedPlan.CONTEXT,
            new Cancellation(),
            result::add);

    assertThat(result.weights()).isEqualTo(Map.of(List.of("1", "2"), 1L));
    assertThat(rowsRead).isEqualTo(2);
  }

  @Test
  void keysWhoseHashesCollideStayApart() {
    int count = 400_000;
    Batch keys =
        Batch.of(count, new FixedVector(count, new Random(4).longs(count).toArray(), null));
    long distinctHashes =
        Arrays.stream(RowHash.of(keys, 1)).map(hash -> (int) hash).distinct().count();
    assertThat(distinctHashes).isLessThan(count);
    KeyTable table = new KeyTable(List.of(SqlType.BIGINT), 0);

    int[] ids = table.insert(keys);

    assertThat(table.size()).isEqualTo(count);
    assertThat(table.find(keys)).isEqualTo(ids);
  }

  private static Plan sumOf(List<SqlType> types) {
    return new Aggregate(Plans.scan(1, types), List.of(), List.of(call(AggregateFunction.SUM, 0)));
  }
}
