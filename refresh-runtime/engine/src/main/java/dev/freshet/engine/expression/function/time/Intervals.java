package dev.freshet.engine.expression.function.time;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.DateUnit;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Interval;
import dev.freshet.engine.expression.function.number.ArithmeticKernels;
import dev.freshet.engine.expression.function.number.Floats;
import java.time.LocalDate;
import java.util.function.DoubleUnaryOperator;

/** Arithmetic on intervals. Overflow throws an {@code ArithmeticException}, or a range error. */
final class Intervals {
  private static final double SECONDS_PER_DAY = 86_400;

  private Intervals() {}

  static Interval add(Interval left, Interval right) {
    return new Interval(
        left.months() + right.months(),
        left.days() + right.days(),
        Math.addExact(left.micros(), right.micros()));
  }

  static Interval multiply(Interval interval, double factor) {
    return scale(interval, field -> field * factor);
  }

  static Interval divide(Interval interval, double divisor) {
    if (divisor == 0) {
      throw ArithmeticKernels.divisionByZero();
    }
    return scale(interval, field -> field / divisor);
  }

  /** Fractions pass down to smaller fields, and nothing passes up. */
  private static Interval scale(Interval interval, DoubleUnaryOperator scaling) {
    double months = scaling.applyAsDouble(interval.months());
    double days = scaling.applyAsDouble(interval.days());
    double spareDays = toSixPlaces(months % 1 * Interval.DAYS_PER_MONTH);
    double spareSeconds = toSixPlaces((days % 1 + spareDays % 1) * SECONDS_PER_DAY);
    long wholeDays = (long) days + (long) spareDays + (long) (spareSeconds / SECONDS_PER_DAY);
    double micros =
        scaling.applyAsDouble(interval.micros())
            + spareSeconds % SECONDS_PER_DAY * Dates.MICROS_PER_SECOND;
    return new Interval((long) months, wholeDays, Floats.toLong(micros));
  }

  private static double toSixPlaces(double value) {
    return Math.rint(value * 1e6) / 1e6;
  }

  /** Turns each 24 hours into a day, and gives days and time one sign. */
  static Interval justifyHours(Interval interval) {
    long days = carried(interval.days(), interval.micros(), Dates.MICROS_PER_DAY);
    return new Interval(
        interval.months(), interval.days() + days, interval.micros() - days * Dates.MICROS_PER_DAY);
  }

  /** Turns each 30 days into a month, and gives months and days one sign. */
  static Interval justifyDays(Interval interval) {
    long months = carried(interval.months(), interval.days(), Interval.DAYS_PER_MONTH);
    return new Interval(
        interval.months() + months,
        interval.days() - months * Interval.DAYS_PER_MONTH,
        interval.micros());
  }

  /** Does both, so that all fields have one sign. */
  static Interval justify(Interval interval) {
    long written = interval.months() * Interval.DAYS_PER_MONTH + interval.days();
    long carried = carried(written, interval.micros(), Dates.MICROS_PER_DAY);
    long days = written + carried;
    return new Interval(
        days / Interval.DAYS_PER_MONTH,
        days % Interval.DAYS_PER_MONTH,
        interval.micros() - carried * Dates.MICROS_PER_DAY);
  }

  /** What the larger field must gain for the smaller to be below one of it, and of its sign. */
  private static long carried(long larger, long smaller, long ratio) {
    int sign = Long.signum(larger + smaller / ratio);
    return smaller / ratio - (sign == -Long.signum(smaller % ratio) ? sign : 0);
  }

  /** The difference of two clock readings, field by field, borrowing from the earlier's month. */
  static Interval age(long end, long start) {
    if (end < start) {
      return age(start, end).negate();
    }
    LocalDate from = LocalDate.ofEpochDay(Dates.dayOf(start));
    LocalDate to = LocalDate.ofEpochDay(Dates.dayOf(end));
    long micros = Dates.timeOf(end) - Dates.timeOf(start);
    long days = to.getDayOfMonth() - from.getDayOfMonth() + Dates.dayOf(micros);
    long months = (to.getYear() - from.getYear()) * 12L + to.getMonthValue() - from.getMonthValue();
    return days < 0
        ? new Interval(months - 1, days + from.lengthOfMonth(), Dates.timeOf(micros))
        : new Interval(months, days, Dates.timeOf(micros));
  }

  static Interval truncate(Interval interval, DateUnit unit) {
    Interval length = unit.length();
    if (length.months() != 0) {
      return new Interval(interval.months() - interval.months() % length.months(), 0, 0);
    }
    if (unit == DateUnit.WEEK) {
      throw DateField.unsupported("week", TypeKind.INTERVAL);
    }
    long micros =
        unit == DateUnit.DAY ? 0 : interval.micros() - interval.micros() % length.micros();
    return new Interval(interval.months(), interval.days(), micros);
  }
}
