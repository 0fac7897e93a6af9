package dev.freshet.storage.iceberg;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.storage.parquet.StoredTypes;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.iceberg.FormatAccess;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;

/** A table's partitioning as Iceberg has it: an identity transform of one column, or nothing. */
final class PartitionSpecs {
  private static final Pattern AVRO_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private PartitionSpecs() {}

  static PartitionSpec of(TableSchema table, Schema schema) {
    return table
        .partitionColumn()
        .map(column -> FormatAccess.identitySpec(schema, column.name(), fieldName(column, schema)))
        .orElse(PartitionSpec.unpartitioned());
  }

  /** Manifests hold it as a name of Avro's, and it may not be that of another column. */
  private static String fieldName(Column column, Schema schema) {
    if (AVRO_NAME.matcher(column.name()).matches()) {
      return column.name();
    }
    String name = "partition_value";
    while (schema.findField(name) != null) {
      name += "_";
    }
    return name;
  }

  /** Whether the files of one spec fit the other. */
  static boolean match(PartitionSpec one, PartitionSpec other) {
    return sourceIds(one).equals(sourceIds(other));
  }

  private static List<Integer> sourceIds(PartitionSpec spec) {
    return spec.fields().stream().map(PartitionField::sourceId).collect(Collectors.toList());
  }

  /** Whether a manifest's bounds admit a partition's value. */
  static boolean mayHold(PartitionSpec spec, ManifestFile manifest, Object value) {
    ManifestFile.PartitionFieldSummary bounds = manifest.partitions().get(0);
    if (value == null || bounds.lowerBound() == null) {
      return value == null && bounds.containsNull();
    }
    org.apache.iceberg.types.Type type = spec.partitionType().fields().get(0).type();
    Comparator<Object> order = Comparators.forType(type.asPrimitiveType());
    return order.compare(Conversions.fromByteBuffer(type, bounds.lowerBound()), value) <= 0
        && order.compare(value, Conversions.fromByteBuffer(type, bounds.upperBound())) <= 0;
  }

  /** The partition's value as an object of Iceberg's. */
  static Object value(Partitioning partitioning, Partition partition) {
    Vector value = partitioning.value(partition);
    if (value.isNull(0)) {
      return null;
    }
    SqlType type = partitioning.column().type();
    switch (StoredTypes.icebergType(type).typeId()) {
      case BOOLEAN:
        return ((FixedVector) value).value(0) != 0;
      case INTEGER:
      case DATE:
        return (int) ((FixedVector) value).value(0);
      case DECIMAL:
        return new BigDecimal(((FixedVector) value).bigValue(0), type.scale());
      case STRING:
        return ((BytesVector) value).string(0);
      case BINARY:
        return ByteBuffer.wrap(((BytesVector) value).bytes(0));
      default:
        return ((FixedVector) value).value(0);
    }
  }
}
