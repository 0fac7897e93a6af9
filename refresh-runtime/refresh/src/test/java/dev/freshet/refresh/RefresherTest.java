package dev.freshet.refresh;

import static dev.freshet.refresh.Pipeline.HOURLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.engine.plan.Aggregate;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.UnionAll;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RefresherTest {
  private Pipeline pipeline;

  @BeforeEach
  void createTables(@TempDir Path folder) {
    pipeline = new Pipeline(folder);
    pipeline.createTable("a");
    pipeline.insert("a", 1, 2);
    pipeline.create("b", pipeline.apply(12, "/", "a"), HOURLY);
    pipeline.create("c", pipeline.apply(1, "+", "b"), HOURLY);
  }

  @AfterEach
  void close() {
    pipeline.close();
  }

  @Test
  void upstreamTablesRefreshFirstAndOnlyWhenChanged() {
    assertThat(pipeline.refresh("c")).containsExactly("b full +2 -0", "c full +2 -0");
    pipeline.insert("a", 3);
    assertThat(pipeline.refresh("c")).containsExactly("b incremental +1 -0", "c incremental +1 -0");
    long version = pipeline.latest().number();

    assertThat(pipeline.refresh("c")).containsExactly("c no_change +0 -0");

    assertThat(pipeline.latest().number()).isEqualTo(version);
    assertThat(pipeline.rows("c")).containsExactly(5L, 7L, 13L);
    assertThat(pipeline.history("c")).hasSize(3);
  }

  @Test
  void aFailureKeepsTheLastResultAndHoldsUpOnlyDependants() {
    pipeline.create("other", pipeline.scan("a"), HOURLY);
    pipeline.refresh("c");
    pipeline.insert("a", 0, 4);

    assertThatThrownBy(() -> pipeline.refresh("c", "other"))
        .hasMessage("refresh of \"b\" failed: division by zero");

    assertThat(pipeline.rows("b")).containsExactly(6L, 12L);
    assertThat(pipeline.rows("other")).hasSize(4);
    assertThat(pipeline.status("b").failure().orElseThrow().count()).isEqualTo(1);
    assertThat(pipeline.status("b").sourcesChangedSinceFailure()).isFalse();
    assertThat(pipeline.history("b").get(1).error()).contains("division by zero");

    pipeline.delete("a", 0);
    assertThat(pipeline.status("b").sourcesChangedSinceFailure()).isTrue();
    assertThat(pipeline.refresh("b")).containsExactly("b incremental +1 -0");
    assertThat(pipeline.status("b").failure()).isEmpty();
  }

  @Test
  void stalenessDatesFromTheChangeOfTheBaseTable() {
    pipeline.refresh("c");
    assertThat(pipeline.status("c").staleSince()).isEmpty();
    pipeline.insert("a", 3);
    Instant changed = pipeline.latest().time();
    assertThat(pipeline.status("c").staleSince()).contains(changed);

    pipeline.refresh("b");

    assertThat(pipeline.status("b").staleSince()).isEmpty();
    assertThat(pipeline.status("c").staleSince()).contains(changed);
  }

  @Test
  void aNewQueryServesTheOldRowsUntilItCommitsAndHandsOnOnlyTheDifference() {
    pipeline.refresh("c");
    pipeline.redefine("b", "n", pipeline.apply(6, "*", "a"));
    pipeline.insert("a", 3);
    assertThat(pipeline.rows("b")).containsExactly(6L, 12L);

    assertThat(pipeline.refresh("c")).containsExactly("b full +1 -0", "c incremental +1 -0");
  }

  @Test
  void aQueryThatBreaksADependantOrMakesACycleIsRefused() {
    assertThatThrownBy(() -> pipeline.redefine("b", "renamed", pipeline.scan("a")))
        .hasMessageContaining("column \"n\", which dynamic table \"c\" reads");
    assertThatThrownBy(() -> pipeline.redefine("b", "n", pipeline.scan("c")))
        .hasMessageEndingWith("b reads c reads b");
  }

  @Test
  void theModeChangesInBothDirections() {
    pipeline.refresh("b");
    pipeline.setMode("b", RefreshMode.FULL);
    pipeline.insert("a", 3);
    assertThat(pipeline.refresh("b")).containsExactly("b full +1 -0");
    pipeline.setMode("b", RefreshMode.INCREMENTAL);
    pipeline.delete("a", 1);
    assertThat(pipeline.refresh("b")).containsExactly("b full +0 -1");
    pipeline.insert("a", 6);
    assertThat(pipeline.refresh("b")).containsExactly("b incremental +1 -0");
  }

  @Test
  void aDiamondNeverMixesTwoMomentsUnderConcurrentWritesAndRefreshes() {
    pipeline.create("plus", pipeline.apply(0, "+", "a"), HOURLY);
    pipeline.create("minus", pipeline.apply(0, "-", "a"), HOURLY);
    Plan both = new UnionAll(List.of(pipeline.scan("plus"), pipeline.scan("minus")));
    AggregateCall sum =
        new AggregateCall(AggregateFunction.SUM, AggregateCall.Quantifier.ALL, List.of(0));
    pipeline.create("zero", new Aggregate(both, List.of(), List.of(sum)), HOURLY);
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int value = 1; value <= 30; value++) {
                pipeline.insert("a", value);
                pipeline.refresh(value % 2 == 0 ? "plus" : "minus");
              }
            });

    do {
      pipeline.refresh("zero");
      assertThat(pipeline.rows("zero")).containsExactly(0L);
    } while (!writer.isDone());
    writer.join();
  }
}
