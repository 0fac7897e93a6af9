package dev.freshet.connector.parquet;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Utf8;
import dev.freshet.sync.record.SourceField;
import dev.freshet.sync.record.SqlText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** A field's SQL type, and how to spell its values. */
final class ParquetValue {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  /** Reads one occurrence of a record's field. */
  interface Reading<T> {
    T of(Group record, int field, int index);
  }

  final SqlType type;
  final Reading<String> spelling;

  ParquetValue(SqlType type, Reading<String> spelling) {
    this.type = type;
    this.spelling = spelling;
  }

  static ParquetValue of(PrimitiveType field) {
    switch (field.getPrimitiveTypeName()) {
      case BOOLEAN:
        return new ParquetValue(SqlType.BOOLEAN, Group::getValueToString);
      case FLOAT:
        return new ParquetValue(SqlType.REAL, Group::getValueToString);
      case DOUBLE:
        return new ParquetValue(SqlType.DOUBLE, Group::getValueToString);
      case INT32:
      case INT64:
        return ofWhole(field);
      case INT96:
        return new ParquetValue(
            SqlType.TIMESTAMPTZ,
            (record, at, index) -> {
              ByteBuffer parts =
                  record.getInt96(at, index).toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
              long micros = SqlText.microsOfNanos(parts.getLong());
              return SqlText.instant(Dates.startOf(parts.getInt() - JULIAN_DAY_OF_EPOCH) + micros);
            });
      default:
        return ofBytes(field.getLogicalTypeAnnotation());
    }
  }

  private static ParquetValue ofWhole(PrimitiveType field) {
    LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
    boolean isLong = field.getPrimitiveTypeName() == PrimitiveTypeName.INT64;
    BiFunction<SqlType, LongFunction<String>, ParquetValue> as =
        (type, spelling) ->
            new ParquetValue(
                type,
                (record, at, index) ->
                    spelling.apply(
                        isLong ? record.getLong(at, index) : record.getInteger(at, index)));
    if (meaning instanceof DecimalLogicalTypeAnnotation) {
      DecimalLogicalTypeAnnotation decimal = (DecimalLogicalTypeAnnotation) meaning;
      return as.apply(
          typeOf(decimal), value -> BigDecimal.valueOf(value, decimal.getScale()).toPlainString());
    }
    if (meaning instanceof TimestampLogicalTypeAnnotation) {
      TimestampLogicalTypeAnnotation time = (TimestampLogicalTypeAnnotation) meaning;
      return time.isAdjustedToUTC()
          ? as.apply(SqlType.TIMESTAMPTZ, value -> SqlText.instant(micros(value, time.getUnit())))
          : as.apply(SqlType.TIMESTAMP, value -> SqlText.timestamp(micros(value, time.getUnit())));
    }
    if (meaning instanceof TimeLogicalTypeAnnotation) {
      TimeUnit unit = ((TimeLogicalTypeAnnotation) meaning).getUnit();
      return as.apply(SqlType.TIME, value -> SqlText.time(micros(value, unit)));
    }
    if (LogicalTypeAnnotation.dateType().equals(meaning)) {
      return as.apply(SqlType.DATE, SqlText::date);
    }
    if (meaning instanceof IntLogicalTypeAnnotation
        && !((IntLogicalTypeAnnotation) meaning).isSigned()) {
      return isLong
          ? as.apply(SqlType.numeric(20, 0), Long::toUnsignedString)
          : as.apply(SqlType.BIGINT, value -> Integer.toUnsignedString((int) value));
    }
    return as.apply(isLong ? SqlType.BIGINT : SqlType.INTEGER, Long::toString);
  }

  private static ParquetValue ofBytes(LogicalTypeAnnotation meaning) {
    BiFunction<SqlType, Function<byte[], String>, ParquetValue> as =
        (type, spelling) ->
            new ParquetValue(
                type,
                (record, at, index) -> spelling.apply(record.getBinary(at, index).getBytes()));
    if (meaning instanceof DecimalLogicalTypeAnnotation) {
      DecimalLogicalTypeAnnotation decimal = (DecimalLogicalTypeAnnotation) meaning;
      return as.apply(typeOf(decimal), bytes -> SqlText.decimal(bytes, decimal.getScale()));
    }
    if (LogicalTypeAnnotation.uuidType().equals(meaning)) {
      return as.apply(
          SqlType.UUID,
          bytes ->
              new UUID(
                      ByteBuffer.wrap(bytes).getLong(0), ByteBuffer.wrap(bytes).getLong(Long.BYTES))
                  .toString());
    }
    if (LogicalTypeAnnotation.jsonType().equals(meaning)) {
      return as.apply(SqlType.JSONB, ParquetValue::utf8);
    }
    boolean isText =
        LogicalTypeAnnotation.stringType().equals(meaning)
            || LogicalTypeAnnotation.enumType().equals(meaning);
    return isText
        ? as.apply(SqlType.TEXT, ParquetValue::utf8)
        : as.apply(SqlType.BYTEA, SqlText::bytes);
  }

  private static SqlType typeOf(DecimalLogicalTypeAnnotation decimal) {
    return SourceField.decimal(decimal.getPrecision(), decimal.getScale());
  }

  /** A count of milliseconds that would overflow stays out of every type's range. */
  private static long micros(long count, TimeUnit unit) {
    if (unit == TimeUnit.MILLIS) {
      return java.util.concurrent.TimeUnit.MILLISECONDS.toMicros(count);
    }
    return unit == TimeUnit.NANOS ? SqlText.microsOfNanos(count) : count;
  }

  private static String utf8(byte[] bytes) {
    Utf8.check(bytes, 0, bytes.length);
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
