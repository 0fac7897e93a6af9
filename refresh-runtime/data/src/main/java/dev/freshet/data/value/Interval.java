package dev.freshet.data.value;

import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;

/** Months, days and microseconds, kept apart because months and days vary in length. */
public final class Interval {
  public static final int DAYS_PER_MONTH = 30;

  private final int months;
  private final int days;
  private final long micros;

  /** Throws if the months or the days do not fit an int. */
  public Interval(long months, long days, long micros) {
    if (months != (int) months || days != (int) days) {
      throw Dates.outOfRange("interval");
    }
    this.months = (int) months;
    this.days = (int) days;
    this.micros = micros;
  }

  public static Interval get(FixedVector vector, int row) {
    long high = vector.high(row);
    return new Interval(high >> Integer.SIZE, (int) high, vector.value(row));
  }

  public void appendTo(FixedBuilder out) {
    out.appendWide((long) months << Integer.SIZE | Integer.toUnsignedLong(days), micros);
  }

  public long months() {
    return months;
  }

  public long days() {
    return days;
  }

  public long micros() {
    return micros;
  }

  public Interval negate() {
    if (micros == Long.MIN_VALUE) {
      throw Dates.outOfRange("interval");
    }
    return new Interval(-months(), -days(), -micros);
  }

  /** The whole days of its length, with months of 30 days and days of 24 hours. */
  public long spanDays() {
    return months() * DAYS_PER_MONTH + days + Dates.dayOf(micros);
  }

  /** Orders by length, so that one month, 30 days and 720 hours are equal. */
  public int compareSpan(Interval other) {
    int order = Long.compare(spanDays(), other.spanDays());
    return order != 0 ? order : Long.compare(Dates.timeOf(micros), Dates.timeOf(other.micros));
  }
}
