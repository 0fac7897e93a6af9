package dev.freshet.connector.iceberg;

import dev.freshet.connector.parquet.ParquetScan;
import dev.freshet.sync.record.SqlText;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Types.NestedField;

/** Finds a table's fields in one of its files, by Iceberg's rules of column projection. */
final class FieldMatcher implements ParquetScan.Matcher {
  private final Table table;
  private final ContentFile<?> file;
  private final List<NestedField> wanted;

  FieldMatcher(Table table, ContentFile<?> file, List<NestedField> wanted) {
    this.table = table;
    this.file = file;
    this.wanted = wanted;
  }

  @Override
  public OptionalInt fieldOf(int column, List<String> fieldNames, List<Integer> fieldIds) {
    int id = wanted.get(column).fieldId();
    IntStream positions = IntStream.range(0, fieldIds.size());
    if (fieldIds.stream().anyMatch(known -> known >= 0)) {
      return positions.filter(position -> fieldIds.get(position) == id).findFirst();
    }
    // A file that was imported has no ids. Without a mapping, they count its fields.
    String mapping = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    if (mapping == null) {
      return positions.filter(position -> position + 1 == id).findFirst();
    }
    MappedField field = NameMappingParser.fromJson(mapping).find(id);
    return positions
        .filter(position -> field != null && field.names().contains(fieldNames.get(position)))
        .findFirst();
  }

  /** An imported file leaves out its partition's columns. Any other field was added later. */
  @Override
  public String constantOf(int column) {
    NestedField field = wanted.get(column);
    List<PartitionField> partitioning = table.specs().get(file.specId()).fields();
    for (int i = 0; i < partitioning.size(); i++) {
      Object value = file.partition().get(i, Object.class);
      if (value != null
          && partitioning.get(i).sourceId() == field.fieldId()
          && partitioning.get(i).transform().isIdentity()) {
        return value instanceof ByteBuffer
            ? SqlText.bytes(org.apache.iceberg.util.ByteBuffers.toByteArray((ByteBuffer) value))
            : Transforms.identity(field.type()).toHumanString(value);
      }
    }
    return null;
  }
}
