package dev.freshet.schedule;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as people write them: {@code 30s}, {@code 1h30m}, {@code 1.5h}, {@code 5 minutes}. */
public final class Durations {
  /** The longest duration accepted, which keeps arithmetic on instants from overflowing. */
  public static final Duration MAX = Duration.ofDays(36_500);

  private static final Pattern TERM =
      Pattern.compile("\\s*(\\d{1,18}(?:\\.\\d{1,9})?)?\\s*(\\p{L}*)\\s*");
  private static final String UNIT_HINT = "use s, m, h or d, as in 30s or 1h30m";

  /** Largest first; the first spelling is the one that is written. */
  private enum Unit {
    DAY(86_400_000, "d", "day", "days"),
    HOUR(3_600_000, "h", "hr", "hrs", "hour", "hours"),
    MINUTE(60_000, "m", "min", "mins", "minute", "minutes"),
    SECOND(1_000, "s", "sec", "secs", "second", "seconds"),
    MILLISECOND(1, "ms", "millisecond", "milliseconds");

    private final long millis;
    private final List<String> spellings;

    Unit(long millis, String... spellings) {
      this.millis = millis;
      this.spellings = List.of(spellings);
    }

    static Optional<Unit> spelled(String word) {
      String lowerCase = word.toLowerCase(Locale.ROOT);
      return Arrays.stream(values()).filter(unit -> unit.spellings.contains(lowerCase)).findAny();
    }
  }

  private Durations() {}

  /**
   * Reads one or more terms, each a number and a unit, to the millisecond.
   *
   * @throws InvalidDurationException if the text is anything else, or longer than {@link #MAX}
   */
  public static Duration parse(String text) {
    Matcher term = TERM.matcher(text);
    BigDecimal millis = BigDecimal.ZERO;
    int offset = 0;
    do {
      term.region(offset, text.length()).lookingAt();
      int unitPosition = term.start(2) + 1;
      if (term.group(1) == null) {
        throw new InvalidDurationException(text, unitPosition, "expected a number, as in 30s");
      }
      String word = term.group(2);
      Optional<Unit> unit = Unit.spelled(word);
      if (unit.isEmpty()) {
        String fault = word.isEmpty() ? "expected a unit; " : "unknown unit; ";
        throw new InvalidDurationException(text, unitPosition, fault + UNIT_HINT);
      }
      millis =
          millis.add(new BigDecimal(term.group(1)).multiply(BigDecimal.valueOf(unit.get().millis)));
      if (millis.compareTo(BigDecimal.valueOf(MAX.toMillis())) > 0) {
        throw new InvalidDurationException(text, term.start(1) + 1, "the limit is " + format(MAX));
      }
      offset = term.end();
    } while (offset < text.length());
    return Duration.ofMillis(millis.longValue());
  }

  /** The short form, such as {@code 1h30m}, which {@link #parse} reads back. */
  public static String format(Duration duration) {
    StringBuilder text = new StringBuilder();
    long millis = duration.toMillis();
    for (Unit unit : Unit.values()) {
      if (millis >= unit.millis) {
        text.append(millis / unit.millis).append(unit.spellings.get(0));
        millis %= unit.millis;
      }
    }
    return text.length() == 0 ? "0s" : text.toString();
  }
}
