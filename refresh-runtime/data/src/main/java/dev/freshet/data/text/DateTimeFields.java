package dev.freshet.data.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.TimeZones;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The date, time and zone in any spelling that can mean only one thing. */
final class DateTimeFields {
  private static final Pattern COMPACT_TIME =
      Pattern.compile("^(\\d{8}|\\d{4}-\\d\\d-\\d\\d)[t ](\\d\\d)(\\d\\d)(\\d\\d)?(?![\\d:])");
  private static final Pattern COMPACT_CLOCK =
      Pattern.compile("^t?(\\d\\d)(\\d\\d)(\\d\\d)?(?=$|[.+ z]|-\\d\\d$)");
  private static final Pattern TIME =
      Pattern.compile(
          "(?:^|[\\s,]|(?<=\\d)t)(\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(\\.\\d*)?)?(?:\\s*([ap])m)?");
  private static final Pattern OFFSET =
      Pattern.compile("([+-])(\\d\\d??)(?::?(\\d\\d)(?:(?<=:\\d\\d):(\\d\\d))?)?");
  private static final Pattern DATE_PARTS =
      Pattern.compile("[a-z\\d]+(?:([-/.])[a-z\\d]+(?:\\1[a-z\\d]+)?)?\\.?");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
  private static final Pattern UNSUPPORTED =
      Pattern.compile("[+-]?infinity|now|today|tomorrow|yesterday");

  private final TypeKind kind;
  private final String quoted;
  private final List<String> numbers = new ArrayList<>();
  private int namedMonth;
  private boolean beforeChrist;
  private long timeMicros;
  private ZoneId zone;

  DateTimeFields(TypeKind kind, byte[] utf8, int from, int to) {
    this.kind = kind;
    quoted = Input.quote(utf8, from, to);
    String text = Input.scalar(utf8, from, to);
    if (UNSUPPORTED.matcher(text).matches()) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED, "the date/time value " + quoted + " is not supported");
    }
    text = "epoch".equals(text) ? "1970-01-01 utc" : text;
    text =
        COMPACT_TIME
            .matcher(text)
            .replaceFirst(m -> m.group(4) == null ? "$1 $2:$3" : "$1 $2:$3:$4");
    if (kind == TypeKind.TIME) {
      text =
          COMPACT_CLOCK.matcher(text).replaceFirst(m -> m.group(3) == null ? "$1:$2" : "$1:$2:$3");
    }
    Matcher time = TIME.matcher(text);
    if (time.find()) {
      if (time.group(5) != null && text.startsWith("-", time.end())) {
        // PostgreSQL takes "PM-05" for the name of a zone, and so loses the PM.
        throw new FreshetException(
            SqlState.INVALID_DATETIME_FORMAT,
            "the time in " + quoted + " is ambiguous: put a space before the offset");
      }
      readTime(time);
      text = text.substring(0, time.start()) + " " + text.substring(time.end());
    } else if (kind == TypeKind.TIME) {
      throw invalid();
    }
    if (kind == TypeKind.TIME && text.isBlank()) {
      return;
    }
    for (String token :
        text.replace(',', ' ').replaceFirst("^([\\d-]{8,})\\+", "$1 +").strip().split("\\s+")) {
      readToken(token);
    }
  }

  long timeMicros() {
    return timeMicros;
  }

  boolean hasDate() {
    return namedMonth != 0 || !numbers.isEmpty();
  }

  Optional<ZoneId> zone() {
    return Optional.ofNullable(zone);
  }

  /** The days since 1970. */
  long day() {
    if (namedMonth != 0 && numbers.size() == 2) {
      boolean yearFirst = numbers.get(0).length() > 2;
      int year = number(yearFirst ? 0 : 1);
      if (!yearFirst && numbers.get(1).length() <= 2 && !beforeChrist) {
        year += year < 70 ? 2000 : 1900;
      }
      return day(year, namedMonth, number(yearFirst ? 1 : 0));
    }
    if (namedMonth == 0 && numbers.size() == 1 && numbers.get(0).length() == 8) {
      return day(number(0) / 10_000, number(0) / 100 % 100, number(0) % 100);
    }
    if (namedMonth != 0 || numbers.size() != 3) {
      throw invalid();
    }
    if (numbers.get(0).length() > 2) {
      return day(number(0), number(1), number(2));
    }
    int smaller = Math.min(number(0), number(1));
    int larger = Math.max(number(0), number(1));
    if (numbers.get(2).length() <= 2 || larger <= 12 && smaller > 0 && smaller != larger) {
      throw new FreshetException(
          SqlState.INVALID_DATETIME_FORMAT,
          "the date in "
              + quoted
              + " is ambiguous: write it as YYYY-MM-DD, or use to_date with a format");
    }
    return day(number(2), smaller, larger);
  }

  private long day(int writtenYear, int month, int day) {
    int year = beforeChrist ? 1 - writtenYear : writtenYear;
    if (writtenYear == 0 || !Dates.exists(year, month, day)) {
      throw outOfRange();
    }
    return Dates.epochDay(year, month, day);
  }

  private int number(int index) {
    return Integer.parseInt(numbers.get(index));
  }

  private void readTime(Matcher time) {
    int hour = group(time, 1);
    if (time.group(5) != null) {
      if (hour > 12) {
        throw outOfRange();
      }
      hour = hour % 12 + ("p".equals(time.group(5)) ? 12 : 0);
    }
    double fraction = time.group(4) == null ? 0 : Double.parseDouble("0" + time.group(4));
    timeMicros =
        ((hour * 60 + group(time, 2)) * 60 + group(time, 3)) * Dates.MICROS_PER_SECOND
            + (long) Math.rint(fraction * Dates.MICROS_PER_SECOND);
    if (group(time, 2) > 59 || group(time, 3) > 60 || timeMicros > Dates.MICROS_PER_DAY) {
      throw outOfRange();
    }
  }

  private void readToken(String token) {
    Matcher offset = OFFSET.matcher(token);
    if (offset.matches()) {
      readOffset(offset);
    } else if ("bc".equals(token) || "ad".equals(token)) {
      beforeChrist = "bc".equals(token);
    } else if (indexOfName(DayOfWeek.values(), token) == 0 && !readDateParts(token)) {
      boolean named = !token.isEmpty() && Character.isLetter(token.charAt(0));
      if (!named) {
        throw invalid();
      }
      setZone(
          token.contains("/")
              ? TimeZones.parse(token)
              : TimeZones.find(token).orElseThrow(this::invalid));
    }
  }

  private void readOffset(Matcher offset) {
    if (group(offset, 2) > 15 || group(offset, 3) > 59 || group(offset, 4) > 59) {
      throw new FreshetException(
          SqlState.INVALID_TIME_ZONE_DISPLACEMENT,
          "time zone displacement out of range: " + quoted);
    }
    int seconds = (group(offset, 2) * 60 + group(offset, 3)) * 60 + group(offset, 4);
    setZone(ZoneOffset.ofTotalSeconds("-".equals(offset.group(1)) ? -seconds : seconds));
  }

  private void setZone(ZoneId named) {
    if (zone != null) {
      throw invalid();
    }
    zone = named;
  }

  /** Takes numbers and a month's name; false if the token begins with anything else. */
  private boolean readDateParts(String token) {
    if (!DATE_PARTS.matcher(token).matches()) {
      return false;
    }
    String[] parts = token.split("[-/.]");
    for (int i = 0; i < parts.length; i++) {
      int month = indexOfName(Month.values(), parts[i]);
      if (NUMBER.matcher(parts[i]).matches()) {
        numbers.add(parts[i]);
      } else if (month != 0 && namedMonth == 0) {
        namedMonth = month;
      } else if (i == 0) {
        return false;
      } else {
        throw invalid();
      }
    }
    return true;
  }

  /** The place, from 1, of the name that begins with a word of three letters or more; else 0. */
  private static int indexOfName(Enum<?>[] names, String word) {
    for (Enum<?> name : names) {
      if (word.length() >= 3 && name.name().regionMatches(true, 0, word, 0, word.length())) {
        return name.ordinal() + 1;
      }
    }
    return 0;
  }

  private static int group(Matcher matcher, int group) {
    return matcher.group(group) == null ? 0 : Integer.parseInt(matcher.group(group));
  }

  private FreshetException invalid() {
    String typeName = kind.sqlName().replace(" without time zone", "");
    return Input.invalid(SqlState.INVALID_DATETIME_FORMAT, typeName, quoted);
  }

  private FreshetException outOfRange() {
    return new FreshetException(
        SqlState.DATETIME_OUT_OF_RANGE, "date/time field value out of range: " + quoted);
  }
}
