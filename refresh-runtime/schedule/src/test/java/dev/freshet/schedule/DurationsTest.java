package dev.freshet.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "30s, PT30S, 30s",
    "1h30m, PT1H30M, 1h30m",
    "3d, PT72H, 3d",
    "5 minutes, PT5M, 5m",
    "' 1 Hour 90 SECONDS ', PT1H1M30S, 1h1m30s",
    "1.5s, PT1.5S, 1s500ms",
    "0s, PT0S, 0s"
  })
  void readsAndWrites(String text, Duration duration, String shortForm) {
    assertThat(Durations.parse(text)).isEqualTo(duration);
    assertThat(Durations.format(duration)).isEqualTo(shortForm);
    assertThat(Durations.parse(shortForm)).isEqualTo(duration);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 1, expected a number",
    "soon, 1, expected a number",
    "-5m, 1, expected a number",
    "30, 3, expected a unit",
    "5 parsecs, 3, unknown unit",
    "1h30, 5, expected a unit",
    "'1h, 30m', 3, expected a number",
    "1h 999999999999d, 4, the limit is 36500d",
    "500ms, 1, a freshness is at least 1s"
  })
  void namesTheFaultAndItsPosition(String text, int position, String fault) {
    assertThatThrownBy(() -> Freshness.parse(text))
        .isInstanceOfSatisfying(
            InvalidDurationException.class, e -> assertThat(e.position()).isEqualTo(position))
        .hasMessageContaining("\"" + text + "\" at position " + position + ": " + fault);
  }

  @Test
  void readsDownstreamInAnyCase() {
    assertThat(Freshness.parse("DOWNSTREAM").maxLag()).isEmpty();
    assertThat(Freshness.parse(Freshness.DOWNSTREAM.toString())).isEqualTo(Freshness.DOWNSTREAM);
    assertThat(Freshness.parse("60s")).isEqualTo(Freshness.parse("1m"));
  }
}
