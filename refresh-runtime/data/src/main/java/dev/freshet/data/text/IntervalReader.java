package dev.freshet.data.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.DateUnit;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Interval;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one interval: amounts with units, SQL's {@code 1-2 3 04:05:06}, or ISO 8601's P1Y2M. */
final class IntervalReader {
  private static final String AMOUNT = "(?:\\d++\\.?\\d*+|\\.\\d++)";
  private static final Pattern FIELD =
      Pattern.compile(
          "[\\s,]*+(?<sign>[+-]?)\\s*+(?:"
              + "(?<first>\\d++):(?<second>\\d++)(?::(?<third>\\d++))?(?<fraction>\\.\\d*+)?"
              + "|(?<years>\\d++)-(?<months>\\d++)"
              + "|(?<amount>"
              + AMOUNT
              + ")\\s*+(?<unit>[a-z]*+))");
  private static final Pattern ISO_FIELD = Pattern.compile("(t?)(-?" + AMOUNT + ")([ymwdhs])");
  private static final BigDecimal SIXTY = BigDecimal.valueOf(60);

  private final String quoted;
  private final Set<DateUnit> seen = EnumSet.noneOf(DateUnit.class);
  private long months;
  private long days;
  private long micros;

  IntervalReader(String quoted) {
    this.quoted = quoted;
  }

  /** The text is in lower case, with no space around it. */
  Interval read(String text) {
    boolean ago = text.endsWith(" ago");
    try {
      if (text.startsWith("p")) {
        readIso(text);
      } else {
        readFields(
            text.substring(text.startsWith("@") ? 1 : 0, text.length() - (ago ? 4 : 0)).strip());
      }
      if (seen.isEmpty()) {
        throw invalid();
      }
      Interval interval = new Interval(months, Math.toIntExact(days), micros);
      return ago ? interval.negate() : interval;
    } catch (ArithmeticException overflow) {
      throw outOfRange();
    }
  }

  private void readIso(String text) {
    Matcher field = ISO_FIELD.matcher(text);
    boolean inTime = false;
    for (int at = 1; at < text.length(); at = field.end()) {
      if (!field.region(at, text.length()).lookingAt()) {
        throw invalid();
      }
      inTime |= !field.group(1).isEmpty();
      String letter = field.group(3);
      DateUnit unit = unit("m".equals(letter) && !inTime ? "month" : letter);
      if (inTime != (unit.length().micros() != 0)) {
        throw invalid();
      }
      add(new BigDecimal(field.group(2)), unit);
    }
  }

  private void readFields(String text) {
    Matcher field = FIELD.matcher(text);
    for (int at = 0; at < text.length(); at = field.end()) {
      if (!field.region(at, text.length()).lookingAt()) {
        throw invalid();
      }
      String sign = field.group("sign");
      if (field.group("first") != null) {
        readClock(field, sign);
      } else if (field.group("years") != null) {
        add(new BigDecimal(sign + field.group("years")), DateUnit.YEAR);
        add(below(BigDecimal.valueOf(12), sign + field.group("months")), DateUnit.MONTH);
      } else if (!field.group("unit").isEmpty()) {
        add(new BigDecimal(sign + field.group("amount")), unit(field.group("unit")));
      } else if (field.end() == text.length()) {
        add(new BigDecimal(sign + field.group("amount")), DateUnit.SECOND);
      } else if (field.end("amount") < field.end() && text.indexOf(':', field.end()) > 0) {
        add(new BigDecimal(sign + field.group("amount")), DateUnit.DAY);
      } else {
        throw invalid();
      }
    }
  }

  /** Two numbers are hours and minutes, unless the second has a fraction. */
  private void readClock(Matcher field, String sign) {
    String fraction = Objects.requireNonNullElse(field.group("fraction"), "");
    if (field.group("third") == null && !fraction.isEmpty()) {
      add(below(SIXTY, sign + field.group("first")), DateUnit.MINUTE);
      add(new BigDecimal(sign + field.group("second") + fraction), DateUnit.SECOND);
      return;
    }
    String seconds = Objects.requireNonNullElse(field.group("third"), "0") + fraction;
    add(new BigDecimal(sign + field.group("first")), DateUnit.HOUR);
    add(below(SIXTY, sign + field.group("second")), DateUnit.MINUTE);
    add(below(SIXTY.add(BigDecimal.ONE), sign + seconds), DateUnit.SECOND);
  }

  private BigDecimal below(BigDecimal limit, String amount) {
    BigDecimal value = new BigDecimal(amount);
    if (value.abs().compareTo(limit) >= 0) {
      throw outOfRange();
    }
    return value;
  }

  private DateUnit unit(String word) {
    return DateUnit.find(word).filter(unit -> unit != DateUnit.QUARTER).orElseThrow(this::invalid);
  }

  /** A fraction of a year rounds to months; that of a month or day passes to smaller units. */
  private void add(BigDecimal amount, DateUnit unit) {
    if (!seen.add(unit)) {
      throw invalid();
    }
    BigDecimal inMonths = times(amount, unit.length().months());
    if (unit != DateUnit.MONTH) {
      inMonths = inMonths.setScale(0, RoundingMode.HALF_EVEN);
    }
    BigDecimal inDays =
        times(amount, unit.length().days()).add(times(fraction(inMonths), Interval.DAYS_PER_MONTH));
    BigDecimal inMicros =
        times(amount, unit.length().micros()).add(times(fraction(inDays), Dates.MICROS_PER_DAY));
    months = Math.addExact(months, inMonths.toBigInteger().longValueExact());
    days = Math.addExact(days, inDays.toBigInteger().intValueExact());
    micros = Math.addExact(micros, inMicros.setScale(0, RoundingMode.HALF_DOWN).longValueExact());
  }

  private static BigDecimal times(BigDecimal amount, long factor) {
    return amount.multiply(BigDecimal.valueOf(factor));
  }

  private static BigDecimal fraction(BigDecimal amount) {
    return amount.remainder(BigDecimal.ONE);
  }

  private FreshetException invalid() {
    return Input.invalid(SqlState.INVALID_DATETIME_FORMAT, "interval", quoted);
  }

  private FreshetException outOfRange() {
    return new FreshetException(
        SqlState.INTERVAL_FIELD_OVERFLOW, "interval field value out of range: " + quoted);
  }
}
