package dev.freshet.sync.mapping;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.TimeZones;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.sync.spec.TimePartition;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** The partition that a time falls into. */
final class PartitionValue extends Formula {
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final String FULL_DIGITS = "00000000000000";
  private static final int DATE_DIGITS = "yyyymmdd".length();
  private static final DateTimeFormatter COMPACT =
      DateTimeFormatter.ofPattern("uuuuMMddHHmmss").withResolverStyle(ResolverStyle.STRICT);

  private final TimePartition partition;
  private final Formula time;
  private final Zones zones;
  private final TextForm instants;
  private final TextForm form;

  /** The time is a date, a timestamp of either kind, or text. */
  PartitionValue(TimePartition partition, Formula time, SqlType type, Zones zones) {
    super(type);
    this.partition = partition;
    this.time = time;
    this.zones = zones;
    instants = TextForm.of(SqlType.TIMESTAMPTZ, zones.warehouse);
    form = TextForm.of(type, zones.warehouse);
  }

  static boolean isTime(SqlType type) {
    return List.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ).contains(type.kind());
  }

  @Override
  BitSet fields() {
    return time.fields();
  }

  @Override
  ColumnValues compute(EventRows rows) {
    ColumnValues times = rows.valuesOf(time);
    int count = rows.rows.length;
    VectorBuilder out = VectorBuilder.of(type, count);
    RowErrors errors = new RowErrors(count);
    errors.markAll(times.errors);
    for (int row = 0; row < count; row++) {
      try {
        if (times.vector.isNull(row)) {
          throw new FreshetException(
              SqlState.NOT_NULL_VIOLATION,
              "it has no value for the partition column \"" + partition.column() + "\"");
        }
        form.parse(partition.valueAt(timeAt(times.vector, row)), out);
      } catch (FreshetException e) {
        errors.mark(row, times.isUnchanged(row) ? null : e.in("field " + partition.sourceField()));
        out.appendNull();
      }
    }
    return new ColumnValues(out.build(), errors, times.unchanged, new BitSet());
  }

  /** Whether a row's time is what Debezium writes for a NOT NULL column that was not sent. */
  boolean isFiller(EventRows rows, int row) {
    Vector times = rows.valuesOf(time).vector;
    return times instanceof FixedVector && ((FixedVector) times).value(row) == 0;
  }

  private LocalDateTime timeAt(Vector times, int row) {
    if (times instanceof BytesVector) {
      return parse(((BytesVector) times).string(row).strip());
    }
    long value = ((FixedVector) times).value(row);
    switch (time.type.kind()) {
      case DATE:
        return LocalDate.ofEpochDay(value).atStartOfDay();
      case TIMESTAMP:
        return Dates.dateTime(value);
      default:
        return Dates.dateTime(TimeZones.toLocal(value, zones.warehouse));
    }
  }

  private LocalDateTime parse(String text) {
    if (!DIGITS.matcher(text).matches()) {
      FixedBuilder instant = new FixedBuilder(1);
      instants.parse(text, instant);
      return Dates.dateTime(TimeZones.toLocal(instant.build().value(0), zones.warehouse));
    }
    try {
      if (text.length() >= DATE_DIGITS
          && text.length() <= FULL_DIGITS.length()
          && text.length() % 2 == 0) {
        return LocalDateTime.parse(text + FULL_DIGITS.substring(text.length()), COMPACT);
      }
    } catch (DateTimeParseException e) {
      throw notATime(text);
    }
    throw notATime(text);
  }

  private static FreshetException notATime(String text) {
    return new FreshetException(
        SqlState.INVALID_DATETIME_FORMAT,
        "\"" + text + "\" is not a time from yyyymmdd to yyyymmddhhmmss");
  }
}
