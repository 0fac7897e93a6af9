package dev.freshet.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.engine.run.RunMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CostsTest {
  private static final long ROWS = 1_000_000;
  private static final Workload FEW = new Workload(ROWS, 100);
  private static final Workload ALL = new Workload(ROWS, 2 * ROWS);
  private static final Costs LOADED =
      Costs.UNKNOWN.after(RunMode.FIRST_LOAD, new Workload(ROWS, 0), Duration.ofSeconds(1));

  @Test
  void oneLargeChangeKeepsTheStateAndTheSecondGivesItUp() {
    assertThat(LOADED.choose(FEW, RunMode.FIRST_LOAD)).isEqualTo(RunMode.INCREMENT);
    assertThat(LOADED.choose(ALL, RunMode.FIRST_LOAD)).isEqualTo(RunMode.FIRST_LOAD);
    Costs afterLarge = LOADED.after(RunMode.FIRST_LOAD, ALL, Duration.ofSeconds(1));
    assertThat(afterLarge.choose(FEW, RunMode.FIRST_LOAD)).isEqualTo(RunMode.INCREMENT);
    assertThat(afterLarge.choose(ALL, RunMode.FIRST_LOAD)).isEqualTo(RunMode.QUERY);
    assertThat(afterLarge.choose(FEW, RunMode.QUERY)).isEqualTo(RunMode.FIRST_LOAD);
  }

  @Test
  void aMeasuredIncrementReplacesTheAssumedCost() {
    Costs quick =
        LOADED.after(RunMode.INCREMENT, new Workload(ROWS, 100_000), Duration.ofMillis(10));

    assertThat(quick.choose(ALL, RunMode.INCREMENT)).isEqualTo(RunMode.INCREMENT);
  }

  @Test
  void aTrialReplacesTheGuessAndOneThatIsGivenUpIsNotSoonRepeated() {
    Workload work = new Workload(500_000, 10_000);
    Duration increment = Duration.ofMillis(120);
    Costs guessed =
        Costs.UNKNOWN
            .after(RunMode.FIRST_LOAD, work, Duration.ofSeconds(3))
            .after(RunMode.INCREMENT, work, increment);
    assertThat(guessed.isLarge(work)).isFalse();
    assertThat(
            guessed
                .withTrial(work, increment, any -> Optional.of(Duration.ofMillis(30)))
                .isLarge(work))
        .isTrue();

    List<Long> allowedMillis = new ArrayList<>();
    Costs costs = guessed;
    for (long millis : new long[] {120, 130, 200, 260}) {
      costs =
          costs.withTrial(
              work,
              Duration.ofMillis(millis),
              allowed -> {
                allowedMillis.add(allowed.toMillis());
                return Optional.empty();
              });
    }
    assertThat(allowedMillis).containsExactly(60L, 130L);
    assertThat(costs.isLarge(work)).isFalse();
  }
}
