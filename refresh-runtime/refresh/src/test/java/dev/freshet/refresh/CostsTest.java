package dev.freshet.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.engine.run.RunMode;
import java.time.Duration;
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
}
