package dev.freshet.connector.debezium.postgres;

import dev.freshet.connector.debezium.RecordTranslator;
import dev.freshet.data.value.Dates;
import dev.freshet.sync.record.SqlText;
import io.debezium.connector.postgresql.PostgresValueConverter;
import io.debezium.connector.postgresql.UnchangedToastedReplicationMessageColumn;
import io.debezium.spi.converter.CustomConverter;
import io.debezium.spi.converter.RelationalColumn;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.postgresql.util.PGInterval;

/**
 * Gives every value of the log as PostgreSQL's text. Debezium's own forms count a month of an
 * interval as so many days, and put text or a NULL in place of a value that was not sent.
 */
public final class PostgresValues implements CustomConverter<SchemaBuilder, RelationalColumn> {
  /** A double holds every count of cents below this. */
  private static final double MAX_EXACT_MONEY = 1e13;

  @Override
  public void configure(Properties settings) {}

  @Override
  public void converterFor(
      RelationalColumn column, ConverterRegistration<SchemaBuilder> registration) {
    boolean isMoney = column.typeName().equals("money");
    registration.register(
        SchemaBuilder.string().optional(),
        value -> {
          try {
            return value == null
                ? null
                : isMoney && value instanceof Double ? money((Double) value) : textOf(value);
          } catch (RuntimeException e) {
            return RecordTranslator.UNREADABLE;
          }
        });
  }

  private static String textOf(Object value) {
    if (value == UnchangedToastedReplicationMessageColumn.UNCHANGED_TOAST_VALUE) {
      return RecordTranslator.UNCHANGED;
    } else if (value instanceof byte[]) {
      return SqlText.bytes((byte[]) value);
    } else if (value instanceof Boolean) {
      return (Boolean) value ? "t" : "f";
    } else if (value instanceof LocalDate) {
      return SqlText.date(((LocalDate) value).toEpochDay());
    } else if (value instanceof Instant) {
      return infinity((Instant) value)
          .orElseGet(() -> SqlText.timestamp(Dates.micros((Instant) value)));
    } else if (value instanceof OffsetDateTime) {
      Instant instant = ((OffsetDateTime) value).toInstant();
      return infinity(instant).orElseGet(() -> SqlText.instant(Dates.micros(instant)));
    } else if (value instanceof OffsetTime) {
      return SqlText.time(((OffsetTime) value).toLocalTime().toNanoOfDay() / 1000) + "+00";
    } else if (value instanceof PGInterval) {
      return interval((PGInterval) value);
    }
    return value.toString();
  }

  private static Optional<String> infinity(Instant instant) {
    return instant.equals(PostgresValueConverter.POSITIVE_INFINITY_INSTANT)
        ? Optional.of("infinity")
        : Optional.of("-infinity")
            .filter(text -> instant.equals(PostgresValueConverter.NEGATIVE_INFINITY_INSTANT));
  }

  private static String interval(PGInterval value) {
    long seconds = (value.getHours() * 60L + value.getMinutes()) * 60 + value.getWholeSeconds();
    return String.format(
        Locale.ROOT,
        "%+d months %+d days %+d microseconds",
        value.getYears() * 12L + value.getMonths(),
        value.getDays(),
        seconds * Dates.MICROS_PER_SECOND + value.getMicroSeconds());
  }

  private static String money(double amount) {
    return Math.abs(amount) < MAX_EXACT_MONEY
        ? BigDecimal.valueOf(amount).toPlainString()
        : RecordTranslator.UNREADABLE;
  }
}
