package dev.freshet.engine.expression.function.template;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.Digits;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.value.Interval;
import dev.freshet.data.value.TimeZones;
import dev.freshet.engine.expression.function.template.DateTemplate.Part;
import dev.freshet.engine.expression.function.time.DateField;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;

/** Writes one timestamp or interval by a template. */
final class DateWriter {
  private static final int LONGEST_NAME = "September".length();
  private static final String[] ROMAN_MONTHS = "I II III IV V VI VII VIII IX X XI XII".split(" ");

  /** Null for a timestamp. */
  private final Interval interval;

  /** Null for an interval. */
  private final LocalDate date;

  /** Null unless the value is a timestamptz. */
  private final ZoneId zone;

  private final int offsetSeconds;
  private final long timeMicros;

  DateWriter(long timestamp, ZoneId zone) {
    this.zone = zone;
    offsetSeconds = zone == null ? 0 : TimeZones.offsetSeconds(timestamp, zone);
    long local = timestamp + offsetSeconds * Dates.MICROS_PER_SECOND;
    interval = null;
    date = LocalDate.ofEpochDay(Dates.dayOf(local));
    timeMicros = Dates.timeOf(local);
  }

  DateWriter(Interval interval) {
    this.interval = interval;
    date = null;
    zone = null;
    offsetSeconds = 0;
    timeMicros = interval.micros();
  }

  String write(DateTemplate template) {
    StringBuilder text = new StringBuilder();
    for (Part part : template.parts()) {
      text.append(part.pattern.isEmpty() ? part.spelling : time(part));
    }
    return text.toString();
  }

  private String time(Part part) {
    long hour = timeMicros / Dates.MICROS_PER_HOUR;
    long fraction = timeMicros % Dates.MICROS_PER_SECOND;
    switch (part.pattern) {
      case "HH24":
        return number(part, hour, 2);
      case "HH":
      case "HH12":
        return number(part, hour % 12 == 0 ? 12 : hour % 12, 2);
      case "MI":
        return number(part, timeMicros / Dates.MICROS_PER_MINUTE % 60, 2);
      case "SS":
        return number(part, timeMicros / Dates.MICROS_PER_SECOND % 60, 2);
      case "SSSS":
      case "SSSSS":
        return number(part, timeMicros / Dates.MICROS_PER_SECOND, 1);
      case "MS":
        return Digits.padded(fraction / 1000, 3);
      case "US":
        return Digits.padded(fraction, 6);
      case "AM":
      case "PM":
      case "A.M.":
      case "P.M.":
        return word(part, (hour % 24 < 12 ? "A" : "P") + part.pattern.substring(1));
      case "FX":
        return "";
      default:
        if (part.pattern.startsWith("FF")) {
          int places = part.pattern.charAt(2) - '0';
          return Digits.padded(fraction / Decimals.powerOfTen(6 - places), places);
        }
        return date == null ? ofInterval(part) : calendar(part);
    }
  }

  private String ofInterval(Part part) {
    if (part.pattern.matches("Y+")) {
      return year(part, interval.months() / 12);
    }
    if ("MM".equals(part.pattern)) {
      return number(part, interval.months() % 12, 2);
    }
    if ("DD".equals(part.pattern)) {
      return number(part, interval.days(), interval.days() < 0 ? 1 : 2);
    }
    throw new FreshetException(
        SqlState.INVALID_DATETIME_FORMAT,
        "invalid format specification for an interval value: \"" + part.spelling + "\"");
  }

  private String calendar(Part part) {
    switch (part.pattern) {
      case "MM":
        return number(part, date.getMonthValue(), 2);
      case "DD":
        return number(part, date.getDayOfMonth(), 2);
      case "DDD":
        return number(part, date.getDayOfYear(), 3);
      case "D":
        return number(part, DateField.DOW.of(date) + 1, 1);
      case "ID":
        return number(part, DateField.ISODOW.of(date), 1);
      case "IDDD":
        return number(part, (DateField.WEEK.of(date) - 1) * 7 + DateField.ISODOW.of(date), 3);
      case "W":
        return number(part, (date.getDayOfMonth() + 6) / 7, 1);
      case "WW":
        return number(part, (date.getDayOfYear() + 6) / 7, 2);
      case "IW":
        return number(part, DateField.WEEK.of(date), 2);
      case "Q":
        return number(part, DateField.QUARTER.of(date), 1);
      case "CC":
        return number(part, DateField.CENTURY.of(date), 2);
      case "J":
        return number(part, date.toEpochDay() - Dates.MIN_DAY, 1);
      case "Y,YYY":
        long year = Math.abs(DateField.YEAR.of(date));
        return year / 1000 + "," + Digits.padded(year % 1000, 3);
      default:
        if (part.pattern.matches("[IY]Y*")) {
          DateField field = part.pattern.startsWith("I") ? DateField.ISOYEAR : DateField.YEAR;
          return year(part, Math.abs(field.of(date)));
        }
        return names(part);
    }
  }

  private String names(Part part) {
    switch (part.pattern) {
      case "MONTH":
        return padded(part, date.getMonth().name(), LONGEST_NAME);
      case "MON":
        return word(part, date.getMonth().name().substring(0, 3));
      case "DAY":
        return padded(part, date.getDayOfWeek().name(), LONGEST_NAME);
      case "DY":
        return word(part, date.getDayOfWeek().name().substring(0, 3));
      case "RM":
        return padded(part, ROMAN_MONTHS[date.getMonthValue() - 1], "VIII".length());
      case "BC":
      case "AD":
        return word(part, date.getYear() > 0 ? "AD" : "BC");
      case "B.C.":
      case "A.D.":
        return word(part, date.getYear() > 0 ? "A.D." : "B.C.");
      case "OF":
        return Digits.offset(offsetSeconds / 60 * 60);
      case "TZH":
        return Digits.offset(offsetSeconds).substring(0, 3);
      case "TZM":
        return Digits.padded(Math.abs(offsetSeconds) / 60 % 60, 2);
      default:
        // Java's abbreviations of other zones are not PostgreSQL's.
        if (zone != null && !zone.equals(ZoneOffset.UTC)) {
          throw TemplateFunctions.unsupported(part.spelling, "to_char outside UTC; use OF");
        }
        return zone == null ? "" : word(part, "UTC");
    }
  }

  private static String year(Part part, long year) {
    int digits = part.pattern.length();
    return number(part, digits < 4 ? year % Decimals.powerOfTen(digits) : year, digits);
  }

  private static String number(Part part, long value, int width) {
    String digits = Digits.padded(value, part.padded ? width : 1);
    if (part.ordinal.isEmpty()) {
      return digits;
    }
    int last = Math.abs(value) / 10 % 10 == 1 ? 0 : (int) Math.abs(value % 10);
    String suffix = List.of("th", "st", "nd", "rd").get(last > 3 ? 0 : last);
    return digits + ("TH".equals(part.ordinal) ? suffix.toUpperCase(Locale.ROOT) : suffix);
  }

  private static String padded(Part part, String name, int width) {
    return word(part, name) + " ".repeat(part.padded ? width - name.length() : 0);
  }

  /** A word in upper case, in the letter case of its pattern. */
  private static String word(Part part, String upper) {
    if (part.spelling.equals(part.pattern)) {
      return upper;
    }
    int kept = Character.isUpperCase(part.spelling.charAt(0)) ? 1 : 0;
    return upper.substring(0, kept) + upper.substring(kept).toLowerCase(Locale.ROOT);
  }
}
