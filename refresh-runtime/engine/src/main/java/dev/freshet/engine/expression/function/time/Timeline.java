package dev.freshet.engine.expression.function.time;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.DateUnit;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Interval;
import dev.freshet.data.value.TimeZones;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Reads the values of a date or timestamp type on the clock that applies to them. */
public final class Timeline {
  private final TypeKind kind;
  private final ZoneId zone;

  /** The zone matters only to a timestamptz. */
  public Timeline(SqlType type, ZoneId zone) {
    kind = type.kind();
    this.zone = kind == TypeKind.TIMESTAMPTZ ? zone : ZoneOffset.UTC;
  }

  /** What the clock shows, in microseconds since 1970. */
  public long local(long value) {
    return TimeZones.toLocal(timestamp(value), zone);
  }

  private long timestamp(long value) {
    return kind == TypeKind.DATE ? Dates.startOf(value) : value;
  }

  /** Months, then days, move the calendar and keep the time of day. The rest is elapsed time. */
  public long add(long value, Interval interval) {
    long result = timestamp(value);
    if (interval.months() != 0) {
      long local = TimeZones.toLocal(result, zone);
      LocalDate date = LocalDate.ofEpochDay(Dates.dayOf(local)).plusMonths(interval.months());
      result = at(date.toEpochDay(), Dates.timeOf(local));
    }
    if (interval.days() != 0) {
      long local = TimeZones.toLocal(result, zone);
      result = at(Dates.dayOf(local) + interval.days(), Dates.timeOf(local));
    }
    return Math.addExact(result, interval.micros());
  }

  /** The start of the unit that holds a timestamp. */
  long truncate(long value, DateUnit unit) {
    long local = local(value);
    if (unit.length().micros() != 0) {
      return value - Math.floorMod(local, unit.length().micros());
    }
    long day = Dates.dayOf(local);
    return at(unit == DateUnit.DAY ? day : firstDay(LocalDate.ofEpochDay(day), unit), 0);
  }

  private long at(long day, long timeMicros) {
    return TimeZones.toInstant(Dates.startOf(day) + timeMicros, zone);
  }

  private static long firstDay(LocalDate date, DateUnit unit) {
    if (unit == DateUnit.WEEK) {
      return date.toEpochDay() - date.getDayOfWeek().ordinal();
    }
    // Centuries and millennia begin in a year that ends in 1.
    int origin = unit == DateUnit.CENTURY || unit == DateUnit.MILLENNIUM ? 12 : 0;
    long month = date.getYear() * 12L + date.getMonthValue() - 1;
    month -= Math.floorMod(month - origin, unit.length().months());
    return Dates.epochDay(Math.floorDiv(month, 12), Math.floorMod(month, 12) + 1, 1);
  }
}
