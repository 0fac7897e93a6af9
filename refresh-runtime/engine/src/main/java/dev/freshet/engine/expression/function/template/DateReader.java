package dev.freshet.engine.expression.function.template;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.value.TimeZones;
import dev.freshet.engine.expression.function.template.DateTemplate.Part;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads one date and time by a template. As in PostgreSQL, any separator stands for any other,
 * spaces around fields are skipped, and text may end before the template does or go on after it.
 */
final class DateReader {
  private static final int MAX_DIGITS = 9;

  private final String text;
  private int at;

  /** Spaces after the last field, which text in the template may stand for. */
  private int spareSpaces;

  private Integer year;
  private int month;
  private int day;
  private int dayOfYear;
  private int hour;
  private long restMicros;
  private boolean twelveHours;
  private boolean afternoon;
  private boolean beforeChrist;
  private int offsetSign;
  private int offsetMinutes;

  DateReader(DateTemplate template, String text) {
    this.text = text;
    List<Part> parts = template.parts();
    for (int i = 0; i < parts.size() && at < text.length(); i++) {
      Part part = parts.get(i);
      if (part.pattern.isEmpty()) {
        skipText(part.spelling);
      } else {
        skipSpaces();
        boolean runsOn =
            part.padded
                && part.ordinal.isEmpty()
                && i + 1 < parts.size()
                && isNumeric(parts.get(i + 1));
        field(part, runsOn ? width(part.pattern) : MAX_DIGITS);
        at = Math.min(text.length(), at + part.ordinal.length());
        spareSpaces = skipSpaces();
      }
    }
    if (twelveHours && (hour < 1 || hour > 12)) {
      throw new FreshetException(
          SqlState.INVALID_DATETIME_FORMAT,
          "hour \"" + hour + "\" is invalid for the 12-hour clock");
    }
  }

  /** The days since 1970. Fields that were not given are those of 1 January 1 BC. */
  long day() {
    long wholeYear = year == null || year == 0 ? 0 : beforeChrist ? 1 - year : year;
    long first = Dates.epochDay(wholeYear, 1, 1);
    boolean pastYear = first + dayOfYear > Dates.epochDay(wholeYear + 1, 1, 1);
    if (pastYear || !Dates.exists(wholeYear, Math.max(1, month), Math.max(1, day))) {
      throw outOfRange();
    }
    return dayOfYear > 0 && month == 0
        ? first + dayOfYear - 1
        : Dates.epochDay(wholeYear, Math.max(1, month), Math.max(1, day));
  }

  long instant(ZoneId zone) {

    long hours = twelveHours ? hour % 12 + (afternoon ? 12 : 0) : hour;
    long local = Dates.startOf(day()) + hours * Dates.MICROS_PER_HOUR + restMicros;
    return offsetSign == 0
        ? TimeZones.toInstant(local, zone)
        : local - offsetSign * offsetMinutes * Dates.MICROS_PER_MINUTE;
  }

  private void field(Part part, int maxDigits) {
    switch (part.pattern) {
      case "YYYY":
      case "YY":
        int start = at;
        year = number(part, maxDigits, Integer.MAX_VALUE);
        if ("YY".equals(part.pattern) && at - start < 4 && year < 100) {
          year += year < 70 ? 2000 : 1900;
        }
        break;
      case "MM":
        month = number(part, maxDigits, 12);
        break;
      case "DD":
        day = number(part, maxDigits, 31);
        break;
      case "DDD":
        dayOfYear = number(part, maxDigits, 366);
        break;
      case "MONTH":
      case "MON":
        month = name(part, Month.values()) + 1;
        break;
      case "DAY":
      case "DY":
        name(part, DayOfWeek.values());
        break;
      case "BC":
      case "AD":
        beforeChrist = word(part, List.of("AD", "BC")) == 1;
        break;
      default:
        timeField(part, maxDigits);
    }
  }

  private void timeField(Part part, int maxDigits) {
    switch (part.pattern) {
      case "HH":
      case "HH12":
      case "HH24":
        twelveHours |= !"HH24".equals(part.pattern);
        hour = number(part, maxDigits, twelveHours ? Integer.MAX_VALUE : 23);
        break;
      case "MI":
        restMicros += number(part, maxDigits, 59) * Dates.MICROS_PER_MINUTE;
        break;
      case "SS":
        restMicros += number(part, maxDigits, 59) * Dates.MICROS_PER_SECOND;
        break;
      case "MS":
      case "US":
        int start = at;
        int places = width(part.pattern);
        long fraction = number(part, maxDigits, (int) Decimals.powerOfTen(places) - 1);
        restMicros += fraction * Decimals.powerOfTen(6 - Math.min(places, at - start));
        break;
      case "AM":
      case "PM":
      case "A.M.":
      case "P.M.":
        twelveHours = true;
        afternoon =
            word(part, List.of("A" + part.pattern.substring(1), "P" + part.pattern.substring(1)))
                == 1;
        break;
      case "TZH":
        // A separator in the template may have taken the sign.
        at += text.startsWith("+", at) || text.startsWith("-", at) ? 1 : 0;
        offsetSign = text.startsWith("-", at - 1) ? -1 : 1;
        offsetMinutes += number(part, maxDigits, 15) * 60;
        break;
      case "TZM":
        offsetSign = offsetSign == 0 ? 1 : offsetSign;
        offsetMinutes += number(part, maxDigits, 59);
        break;
      default:
        throw TemplateFunctions.unsupported(part.spelling, "to_date or to_timestamp");
    }
  }

  private static boolean isNumeric(Part part) {
    return part.pattern.matches("Y+|MM|DD+|HH.*|MI|SS|MS|US|TZM");
  }

  private static int width(String pattern) {
    return Map.of("YYYY", 4, "DDD", 3, "MS", 3, "US", 6).getOrDefault(pattern, 2);
  }

  private int number(Part part, int maxDigits, int maxValue) {
    int start = at;
    while (at < text.length()
        && at - start < maxDigits
        && text.charAt(at) >= '0'
        && text.charAt(at) <= '9') {
      at++;
    }
    if (at == start || maxDigits < MAX_DIGITS && at - start < maxDigits) {
      throw invalid(part, start);
    }
    int value = Integer.parseInt(text, start, at, 10);
    if (value > maxValue) {
      throw outOfRange();
    }
    return value;
  }

  private int name(Part part, Enum<?>[] names) {
    boolean whole = "MONTH".equals(part.pattern) || "DAY".equals(part.pattern);
    return word(
        part,
        Stream.of(names)
            .map(name -> whole ? name.name() : name.name().substring(0, 3))
            .collect(Collectors.toList()));
  }

  private int word(Part part, List<String> words) {
    for (String word : words) {
      if (text.regionMatches(true, at, word, 0, word.length())) {
        at += word.length();
        return words.indexOf(word);
      }
    }
    throw invalid(part, at);
  }

  /** A letter in the template skips any character; a separator skips only a separator. */
  private void skipText(String template) {
    for (int i = 0; i < template.length() && at < text.length(); i++) {
      if (Character.isLetterOrDigit(template.charAt(i))) {
        at += spareSpaces-- > 0 ? 0 : 1;
      } else {
        spareSpaces--;
        at += Character.isLetterOrDigit(text.charAt(at)) ? 0 : 1;
      }
    }
  }

  private int skipSpaces() {
    int start = at;
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at - start;
  }

  private FreshetException invalid(Part part, int start) {
    return new FreshetException(
        SqlState.INVALID_DATETIME_FORMAT,
        "invalid value \"" + text.substring(start) + "\" for \"" + part.spelling + "\"");
  }

  private FreshetException outOfRange() {
    return new FreshetException(
        SqlState.DATETIME_OUT_OF_RANGE, "date/time field value out of range: \"" + text + "\"");
  }
}
