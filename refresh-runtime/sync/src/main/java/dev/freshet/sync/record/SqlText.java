package dev.freshet.sync.record;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Dates;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.List;
import java.util.StringJoiner;

/** Spells the values of binary formats as SQL does. */
public final class SqlText {
  private static final TextForm DATE = TextForm.of(SqlType.DATE, ZoneOffset.UTC);
  private static final TextForm TIME = TextForm.of(SqlType.TIME, ZoneOffset.UTC);
  private static final TextForm TIMESTAMP = TextForm.of(SqlType.TIMESTAMP, ZoneOffset.UTC);
  private static final TextForm INSTANT = TextForm.of(SqlType.TIMESTAMPTZ, ZoneOffset.UTC);
  private static final TextForm BYTEA = TextForm.of(SqlType.BYTEA, ZoneOffset.UTC);

  private SqlText() {}

  public static String date(long epochDay) {
    return format(DATE, Dates.checkDate(epochDay));
  }

  /** A time of day; or, if it is not within one, the hours that only an interval can hold. */
  public static String time(long micros) {
    return micros >= 0 && micros <= Dates.MICROS_PER_DAY ? format(TIME, micros) : duration(micros);
  }

  public static String duration(long micros) {
    return micros + " microseconds";
  }

  public static String timestamp(long epochMicros) {
    return format(TIMESTAMP, Dates.checkTimestamp(epochMicros));
  }

  public static String instant(long epochMicros) {
    return format(INSTANT, Dates.checkTimestamp(epochMicros));
  }

  /** Rounds to the nearest microsecond. */
  public static long microsOfNanos(long nanos) {
    return Math.floorDiv(nanos, 1000) + (Math.floorMod(nanos, 1000) >= 500 ? 1 : 0);
  }

  /** From the two's complement of the unscaled value, highest byte first. */
  public static String decimal(byte[] unscaled, int scale) {
    BigDecimal value = new BigDecimal(new BigInteger(unscaled), scale);
    return Math.abs((long) scale) > 1000 ? value.toString() : value.toPlainString();
  }

  public static String bytes(byte[] value) {
    return BYTEA.format(
        new BytesVector(1, value, new int[] {0}, new int[] {value.length}, null), 0);
  }

  /** An array of these elements, in which null stands for NULL. */
  public static String array(List<String> elements) {
    StringJoiner array = new StringJoiner(",", "{", "}");
    for (String element : elements) {
      array.add(
          element == null
              ? "NULL"
              : '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
    }
    return array.toString();
  }

  private static String format(TextForm form, long value) {
    return form.format(new FixedVector(1, new long[] {value}, null), 0);
  }
}
