package dev.freshet.engine.expression.function.time;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.DateUnit;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Interval;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Locale;

/** What EXTRACT takes from a value. Fields of the time come first, and those of the zone last. */
public enum DateField {
  MICROSECOND(0),
  MILLISECOND(3),
  SECOND(6),
  MINUTE(0),
  HOUR(0),
  DAY(0),
  WEEK(0),
  MONTH(0),
  QUARTER(0),
  YEAR(0),
  DECADE(0),
  CENTURY(0),
  MILLENNIUM(0),
  DOW(0),
  ISODOW(0),
  DOY(0),
  ISOYEAR(0),
  EPOCH(6),
  TIMEZONE(0),
  TIMEZONE_HOUR(0),
  TIMEZONE_MINUTE(0);

  private static final long SECONDS_PER_DAY = 86_400;
  private static final long SECONDS_PER_YEAR = SECONDS_PER_DAY * 1461 / 4;

  private final int scale;

  DateField(int scale) {
    this.scale = scale;
  }

  /** The type of EXTRACT's result, which has the field's own places if the field is a constant. */
  public static SqlType resultType(Expression name, TypeKind source) {
    if (!(name instanceof Literal) || ((Literal) name).isNull()) {
      return SqlType.bareNumeric(SECOND.scale);
    }
    DateField field = parse(((Literal) name).text(), source);
    return SqlType.numeric(SqlType.MAX_PRECISION, source == TypeKind.DATE ? 0 : field.scale);
  }

  /** Throws unless the name is that of a field which the source has. */
  static DateField parse(String name, TypeKind source) {
    String word = name.toLowerCase(Locale.ROOT);
    String canonical = DateUnit.find(word).map(DateUnit::name).orElse(word);
    for (DateField field : values()) {
      if (field.name().equalsIgnoreCase(canonical)) {
        if (!field.isIn(source)) {
          throw unsupported(word, source);
        }
        return field;
      }
    }
    throw unrecognized(word, source);
  }

  private boolean isIn(TypeKind source) {
    if (compareTo(TIMEZONE) >= 0) {
      return source == TypeKind.TIMESTAMPTZ;
    }
    if (source == TypeKind.TIME) {
      return this == EPOCH || compareTo(DAY) < 0;
    }
    if (source == TypeKind.INTERVAL) {
      return this == EPOCH || this != WEEK && compareTo(MILLENNIUM) <= 0;
    }
    return source != TypeKind.DATE || compareTo(DAY) >= 0;
  }

  static FreshetException unsupported(String unit, TypeKind source) {
    return new FreshetException(
        SqlState.FEATURE_NOT_SUPPORTED,
        "unit \"" + unit + "\" not supported for type " + source.sqlName());
  }

  static FreshetException unrecognized(String unit, TypeKind source) {
    return new FreshetException(
        SqlState.INVALID_PARAMETER_VALUE,
        "unit \"" + unit + "\" not recognized for type " + source.sqlName());
  }

  /** The field of a timestamp, given also as its clock shows it. */
  BigDecimal of(long timestamp, long local) {
    long offsetSeconds = (local - timestamp) / Dates.MICROS_PER_SECOND;
    switch (this) {
      case EPOCH:
        return BigDecimal.valueOf(timestamp, scale);
      case TIMEZONE:
        return BigDecimal.valueOf(offsetSeconds);
      case TIMEZONE_HOUR:
        return BigDecimal.valueOf(offsetSeconds / 3600);
      case TIMEZONE_MINUTE:
        return BigDecimal.valueOf(offsetSeconds / 60 % 60);
      default:
        return compareTo(DAY) < 0 ? ofTime(Dates.timeOf(local)) : ofDay(Dates.dayOf(local));
    }
  }

  BigDecimal ofDay(long day) {
    return BigDecimal.valueOf(
        this == EPOCH ? day * SECONDS_PER_DAY : of(LocalDate.ofEpochDay(day)));
  }

  BigDecimal of(Interval interval) {
    long months = interval.months();
    switch (this) {
      case EPOCH:
        long days = months % 12 * Interval.DAYS_PER_MONTH + interval.days();
        return BigDecimal.valueOf(months / 12 * SECONDS_PER_YEAR + days * SECONDS_PER_DAY)
            .add(BigDecimal.valueOf(interval.micros(), scale));
      case DAY:
        return BigDecimal.valueOf(interval.days());
      case MONTH:
        return BigDecimal.valueOf(months % 12);
      case QUARTER:
        return BigDecimal.valueOf(months % 12 / 3 + 1);
      default:
        return compareTo(DAY) < 0
            ? ofTime(interval.micros())
            : BigDecimal.valueOf(months / DateUnit.valueOf(name()).length().months());
    }
  }

  private BigDecimal ofTime(long micros) {
    if (this == HOUR || this == MINUTE) {
      return BigDecimal.valueOf(
          this == HOUR ? micros / Dates.MICROS_PER_HOUR : micros / Dates.MICROS_PER_MINUTE % 60);
    }
    return BigDecimal.valueOf(micros % Dates.MICROS_PER_MINUTE, scale);
  }

  /** For the fields of a calendar. */
  public long of(LocalDate date) {
    switch (this) {
      case DAY:
        return date.getDayOfMonth();
      case WEEK:
        return date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case MONTH:
        return date.getMonthValue();
      case QUARTER:
        return (date.getMonthValue() + 2) / 3;
      case YEAR:
        return Dates.calendarYear(date.getYear());
      case DECADE:
        return Math.floorDiv(date.getYear(), 10);
      case CENTURY:
        return Dates.calendarYear(Math.floorDiv(date.getYear() + 99, 100));
      case MILLENNIUM:
        return Dates.calendarYear(Math.floorDiv(date.getYear() + 999, 1000));
      case DOW:
        return date.getDayOfWeek().getValue() % 7;
      case ISODOW:
        return date.getDayOfWeek().getValue();
      case DOY:
        return date.getDayOfYear();
      case ISOYEAR:
        return Dates.calendarYear(date.get(IsoFields.WEEK_BASED_YEAR));
      default:
        throw new IllegalStateException(this + " is not a field of a calendar");
    }
  }
}
