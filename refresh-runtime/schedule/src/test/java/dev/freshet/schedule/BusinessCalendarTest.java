package dev.freshet.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BusinessCalendarTest {
  @ParameterizedTest
  @CsvSource({
    "0 2 * * *, UTC, 2021-06-01, 2021-06-02T02:00:00Z",
    "0 0 * * *, Asia/Shanghai, 2021-06-01, 2021-06-01T16:00:00Z",
    "30 2 * * *, America/New_York, 2021-03-12, 2021-03-13T07:30:00Z",
    "30 2 * * *, America/New_York, 2021-03-13, 2021-03-14T07:30:00Z",
    "30 2 * * *, America/New_York, 2021-03-14, 2021-03-15T06:30:00Z",
    "30 1 * * *, America/New_York, 2021-11-06, 2021-11-07T05:30:00Z",
    "30 1 * * *, America/New_York, 2021-11-07, 2021-11-08T06:30:00Z"
  })
  void eachDateFallsDueOnce(String cron, String zone, LocalDate date, Instant due) {
    BusinessCalendar calendar =
        new BusinessCalendar(BusinessCalendar.timeOf(cron), ZoneId.of(zone));

    assertThat(calendar.dueAt(date)).isEqualTo(due);
    assertThat(calendar.latestDue(due.minusSeconds(1))).isEqualTo(date.minusDays(1));
    assertThat(calendar.latestDue(due)).isEqualTo(date);
    assertThat(calendar.latestDue(due.plusSeconds(3600))).isEqualTo(date);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "daily",
        "0 24 * * *",
        "* 2 * * *",
        "0 2,14 * * *",
        "0 2 * * 1",
        "0 0 2 * * ?"
      })
  void refusesAllButOneTimeADay(String cron) {
    assertThatIllegalArgumentException().isThrownBy(() -> BusinessCalendar.timeOf(cron));
  }
}
