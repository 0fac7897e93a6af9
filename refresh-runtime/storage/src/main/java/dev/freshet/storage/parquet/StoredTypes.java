package dev.freshet.storage.parquet;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import java.math.BigInteger;
import java.util.UUID;
import org.apache.iceberg.types.Types;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/**
 * The stored form of each SQL type: its Iceberg type, and the Parquet type that follows from it.
 */
public final class StoredTypes {
  private static final int INT32_DIGITS = 9;
  private static final int INT64_DIGITS = 18;
  private static final int INTERVAL_BYTES = 16;

  private StoredTypes() {}

  /** Every field is optional, as it is in the Parquet files; Freshet enforces NOT NULL itself. */
  public static Types.NestedField icebergField(StoredColumn column) {
    org.apache.iceberg.types.Type leaf = icebergType(column.type().element());
    return Types.NestedField.optional(
        column.fieldId(),
        column.name(),
        column.type().isArray() ? Types.ListType.ofOptional(column.leaf().fieldId(), leaf) : leaf);
  }

  /**
   * Throws a {@link FreshetException} for an array, and for a type that no table can hold. Spark
   * 3.1 cannot read Iceberg's own time and uuid.
   */
  public static org.apache.iceberg.types.Type icebergType(SqlType type) {
    switch (type.kind()) {
      case BOOLEAN:
        return Types.BooleanType.get();
      case SMALLINT:
      case INTEGER:
        return Types.IntegerType.get();
      case BIGINT:
      case TIME:
        return Types.LongType.get();
      case REAL:
        return Types.FloatType.get();
      case DOUBLE:
        return Types.DoubleType.get();
      case NUMERIC:
        return Types.DecimalType.of(type.precision(), type.scale());
      case TEXT:
      case VARCHAR:
      case CHAR:
      case UUID:
      case JSON:
      case JSONB:
        return Types.StringType.get();
      case BYTEA:
      case ROARINGBITMAP:
        return Types.BinaryType.get();
      case DATE:
        return Types.DateType.get();
      case TIMESTAMP:
        return Types.TimestampType.withoutZone();
      case TIMESTAMPTZ:
        return Types.TimestampType.withZone();
      case INTERVAL:
        return Types.FixedType.ofLength(INTERVAL_BYTES);
      default:
        throw cannotStore(type);
    }
  }

  /** The column's entry in a Parquet schema, but for its repetition. */
  static SchemaElement parquetElement(StoredColumn column) {
    SchemaElement element = new SchemaElement(column.name()).setField_id(column.fieldId());
    SqlType type = column.type();
    switch (type.kind()) {
      case BOOLEAN:
        return element.setType(Type.BOOLEAN);
      case SMALLINT:
      case INTEGER:
        return element.setType(Type.INT32);
      case BIGINT:
      case TIME:
        return element.setType(Type.INT64);
      case REAL:
        return element.setType(Type.FLOAT);
      case DOUBLE:
        return element.setType(Type.DOUBLE);
      case NUMERIC:
        return decimal(element, type);
      case TEXT:
      case VARCHAR:
      case CHAR:
      case UUID:
      case JSON:
      case JSONB:
        return element.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
      case BYTEA:
      case ROARINGBITMAP:
        return element.setType(Type.BYTE_ARRAY);
      case DATE:
        return element.setType(Type.INT32).setConverted_type(ConvertedType.DATE);
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return timestamp(element, type);
      case INTERVAL:
        return element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(INTERVAL_BYTES);
      default:
        throw cannotStore(type);
    }
  }

  private static SchemaElement decimal(SchemaElement element, SqlType type) {
    int digits = type.precision();
    element.setConverted_type(ConvertedType.DECIMAL).setPrecision(digits).setScale(type.scale());
    if (digits <= INT64_DIGITS) {
      return element.setType(digits <= INT32_DIGITS ? Type.INT32 : Type.INT64);
    }
    int bytesWithSign = BigInteger.TEN.pow(digits).bitLength() / Byte.SIZE + 1;
    return element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(bytesWithSign);
  }

  private static SchemaElement timestamp(SchemaElement element, SqlType type) {
    TimestampType micros =
        new TimestampType(type.kind() == TypeKind.TIMESTAMPTZ, TimeUnit.MICROS(new MicroSeconds()));
    return element
        .setType(Type.INT64)
        .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
        .setLogicalType(LogicalType.TIMESTAMP(micros));
  }

  private static FreshetException cannotStore(SqlType type) {
    return new FreshetException(
        SqlState.FEATURE_NOT_SUPPORTED, "a table cannot hold values of type " + type);
  }
}
