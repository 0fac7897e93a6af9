package dev.freshet.connector.debezium.mysql;

import dev.freshet.connector.debezium.RecordTranslator;
import dev.freshet.data.value.Dates;
import dev.freshet.sync.record.SqlText;
import io.debezium.spi.converter.CustomConverter;
import io.debezium.spi.converter.RelationalColumn;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.SchemaBuilder;

/**
 * Gives as SQL's text the values that Debezium would change: it cuts the last place of some
 * fractions, makes 1970 of a zero date, and takes any BOOLEAN that is not 0 for 1.
 */
public final class MysqlValues implements CustomConverter<SchemaBuilder, RelationalColumn> {
  private static final Pattern OWN_TYPES =
      Pattern.compile("(?i)(date|time|year|bit|bool|geom|(multi)?(point|linestring|polygon)).*");

  /** The binlog holds a year as its distance from this one, and the year 0 as 0 too. */
  private static final int FIRST_YEAR = 1900;

  @Override
  public void configure(Properties settings) {}

  @Override
  public void converterFor(
      RelationalColumn column, ConverterRegistration<SchemaBuilder> registration) {
    if (OWN_TYPES.matcher(column.typeName()).matches()) {
      registration.register(
          SchemaBuilder.string().optional(),
          value -> {
            try {
              return value == null ? null : textOf(value);
            } catch (RuntimeException e) {
              return RecordTranslator.UNREADABLE;
            }
          });
    }
  }

  /** The snapshot gives a UUID's text, and the binlog its bytes. */
  static String uuid(String text) {
    return text.replace("\\x", "");
  }

  private static String textOf(Object value) {
    if (value instanceof LocalDate) {
      return SqlText.date(((LocalDate) value).toEpochDay());
    } else if (value instanceof LocalDateTime) {
      return SqlText.timestamp(micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC)));
    } else if (value instanceof ZonedDateTime) {
      long micros = micros(((ZonedDateTime) value).toInstant());
      return micros == 0 ? null : SqlText.instant(micros);
    } else if (value instanceof Duration) {
      // Debezium 1.6 decodes many negative times wrongly, and beyond repair.
      Duration time = (Duration) value;
      return time.isNegative()
          ? RecordTranslator.UNREADABLE
          : SqlText.time(SqlText.microsOfNanos(time.toNanos()));
    } else if (value instanceof Year) {
      int year = ((Year) value).getValue();
      return Integer.toString(year == FIRST_YEAR ? 0 : year);
    } else if (value instanceof BitSet) {
      long[] words = ((BitSet) value).toLongArray();
      return Long.toUnsignedString(words.length == 0 ? 0 : words[0]);
    }
    return value instanceof byte[] ? SqlText.bytes((byte[]) value) : value.toString();
  }

  private static long micros(Instant instant) {
    return instant.getEpochSecond() * Dates.MICROS_PER_SECOND
        + SqlText.microsOfNanos(instant.getNano());
  }
}
