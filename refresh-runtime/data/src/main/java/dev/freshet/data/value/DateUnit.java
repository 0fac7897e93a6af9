package dev.freshet.data.value;

import java.util.List;
import java.util.Optional;

/** The units in which intervals are written and timestamps are cut. */
public enum DateUnit {
  MICROSECOND(0, 0, 1, "microsecond microseconds us usec usecs usecond useconds"),
  MILLISECOND(0, 0, 1000, "millisecond milliseconds ms msec msecs msecond mseconds"),
  SECOND(0, 0, Dates.MICROS_PER_SECOND, "second seconds s sec secs"),
  MINUTE(0, 0, Dates.MICROS_PER_MINUTE, "minute minutes m min mins"),
  HOUR(0, 0, Dates.MICROS_PER_HOUR, "hour hours h hr hrs"),
  DAY(0, 1, 0, "day days d"),
  WEEK(0, 7, 0, "week weeks w"),
  MONTH(1, 0, 0, "month months mon mons"),
  QUARTER(3, 0, 0, "quarter qtr"),
  YEAR(12, 0, 0, "year years y yr yrs"),
  DECADE(120, 0, 0, "decade decades dec decs"),
  CENTURY(1200, 0, 0, "century centuries c cent"),
  MILLENNIUM(12_000, 0, 0, "millennium millennia millenniums mil mils");

  private final Interval length;
  private final List<String> spellings;

  DateUnit(int months, int days, long micros, String spellings) {
    length = new Interval(months, days, micros);
    this.spellings = List.of(spellings.split(" "));
  }

  /** The unit that a word in lower case names. */
  public static Optional<DateUnit> find(String word) {
    for (DateUnit unit : values()) {
      if (unit.spellings.contains(word)) {
        return Optional.of(unit);
      }
    }
    return Optional.empty();
  }

  /** One of this unit. Only one of its months, days and microseconds is not zero. */
  public Interval length() {
    return length;
  }
}
