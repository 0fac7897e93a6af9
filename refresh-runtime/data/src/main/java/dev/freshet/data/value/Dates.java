package dev.freshet.data.value;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** Dates and timestamps, in the Gregorian calendar throughout. The year 0 is 1 BC. */
public final class Dates {
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
  public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
  public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

  /** The day that Julian dates count from, which is the earliest date. */
  public static final long MIN_DAY = epochDay(-4713, 11, 24);

  private static final long MAX_DAY = epochDay(5_874_897, 12, 31);

  /** The end of the last whole year whose microseconds since 1970 fit a long. */
  private static final long MAX_TIMESTAMP_DAY = epochDay(294_246, 12, 31);

  private Dates() {}

  public static boolean exists(long year, long month, long day) {
    if (month < 1 || month > 12 || day < 1) {
      return false;
    }
    if (month == 2) {
      return day <= (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28);
    }
    return day <= (month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31);
  }

  /** The days since 1970 of a date that {@link #exists}. */
  public static long epochDay(long year, long month, long day) {
    // In years that begin in March the leap day comes last, and five months make 153 days.
    long years = month <= 2 ? year - 1 : year;
    long months = month <= 2 ? month + 9 : month - 3;
    long leapDays = Math.floorDiv(years, 4) - Math.floorDiv(years, 100) + Math.floorDiv(years, 400);
    return years * 365 + leapDays + (153 * months + 2) / 5 + day - 719_469;
  }

  public static long checkDate(long day) {
    if (day < MIN_DAY || day > MAX_DAY) {
      throw outOfRange("date");
    }
    return day;
  }

  public static long checkTimestamp(long micros) {
    long day = dayOf(micros);
    if (day < MIN_DAY || day > MAX_TIMESTAMP_DAY) {
      throw outOfRange("timestamp");
    }
    return micros;
  }

  /** The timestamp at which a day begins. */
  public static long startOf(long day) {
    if (day < MIN_DAY || day > MAX_TIMESTAMP_DAY) {
      throw outOfRange("timestamp");
    }
    return day * MICROS_PER_DAY;
  }

  public static long dayOf(long micros) {
    return Math.floorDiv(micros, MICROS_PER_DAY);
  }

  /** The microseconds since midnight. */
  public static long timeOf(long micros) {
    return Math.floorMod(micros, MICROS_PER_DAY);
  }

  public static long micros(Instant instant) {
    return instant.getEpochSecond() * MICROS_PER_SECOND + instant.getNano() / 1000;
  }

  public static LocalDateTime dateTime(long micros) {
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND),
        (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000,
        ZoneOffset.UTC);
  }

  /** The year as people count it, which is negative before Christ and never 0. */
  public static long calendarYear(long year) {
    return year > 0 ? year : year - 1;
  }

  public static FreshetException outOfRange(String typeName) {
    return new FreshetException(SqlState.DATETIME_OUT_OF_RANGE, typeName + " out of range");
  }
}
