package dev.freshet.sql.client;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of a setting such as statement_timeout. Zero stands for no limit. */
public final class TimeLimit {
  private static final Pattern SPELLING =
      Pattern.compile("(\\d{1,10}(?:\\.\\d{1,9})?) *(ms|s|min|h|d)?");
  private static final List<String> UNITS = List.of("d", "h", "min", "s", "ms");
  private static final List<Long> UNIT_MILLIS =
      List.of(86_400_000L, 3_600_000L, 60_000L, 1000L, 1L);

  private TimeLimit() {}

  static Duration parse(String text) {
    Matcher parts = SPELLING.matcher(text.strip());
    if (parts.matches()) {
      long unit = parts.group(2) == null ? 1 : UNIT_MILLIS.get(UNITS.indexOf(parts.group(2)));
      double millis = Math.ceil(Double.parseDouble(parts.group(1)) * unit);
      if (millis <= Integer.MAX_VALUE) {
        return Duration.ofMillis((long) millis);
      }
    }
    throw new FreshetException(
        SqlState.INVALID_PARAMETER_VALUE,
        "invalid time \""
            + text
            + "\": use up to 24 days, in ms, s, min, h or d, or 0 for no limit");
  }

  /** In the largest unit that divides it, as SHOW gives it. */
  public static String format(Duration limit) {
    long millis = limit.toMillis();
    int unit = 0;
    while (millis % UNIT_MILLIS.get(unit) != 0) {
      unit++;
    }
    return millis == 0 ? "0" : millis / UNIT_MILLIS.get(unit) + UNITS.get(unit);
  }

  static Duration stricter(Duration one, Duration other) {
    return one.isZero() || !other.isZero() && other.compareTo(one) < 0 ? other : one;
  }
}
