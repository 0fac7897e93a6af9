package dev.freshet.refresh.age;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A span of each day, such as {@code 22:00-06:00}. */
public final class DailyHours {
  public static final DailyHours ALWAYS = new DailyHours(LocalTime.MIDNIGHT, LocalTime.MIDNIGHT);

  private static final String ALWAYS_TEXT = "always";
  private static final String TIME = "\\s*([01]?\\d|2[0-3]|24(?=:00)):([0-5]\\d)\\s*";
  private static final Pattern SPAN = Pattern.compile(TIME + "-" + TIME);

  private final LocalTime start;
  private final LocalTime end;

  private DailyHours(LocalTime start, LocalTime end) {
    this.start = start;
    this.end = end;
  }

  /** Reads a span, or {@code always}, for which empty text stands too. */
  public static DailyHours parse(String text) {
    if (text.isEmpty() || text.strip().equalsIgnoreCase(ALWAYS_TEXT)) {
      return ALWAYS;
    }
    Matcher span = SPAN.matcher(text);
    if (!span.matches()) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "invalid hours \"" + text + "\": use a span such as 22:00-06:00, or " + ALWAYS_TEXT);
    }
    return new DailyHours(time(span, 1), time(span, 3));
  }

  private static LocalTime time(Matcher span, int group) {
    return LocalTime.of(
        Integer.parseInt(span.group(group)) % 24, Integer.parseInt(span.group(group + 1)));
  }

  public boolean isAlways() {
    return start.equals(end);
  }

  /** The first moment within the hours, from the given one on. */
  public Instant next(Instant now, ZoneId zone) {
    ZonedDateTime local = now.atZone(zone);
    boolean hasStarted = !local.toLocalTime().isBefore(start);
    boolean hasEnded = !local.toLocalTime().isBefore(end);
    if (start.isBefore(end) ? hasStarted && !hasEnded : hasStarted || !hasEnded) {
      return now;
    }
    return local.plusDays(hasStarted ? 1 : 0).with(start).toInstant();
  }

  /** The form that {@link #parse} reads back. */
  @Override
  public String toString() {
    return isAlways() ? ALWAYS_TEXT : start + "-" + end;
  }
}
