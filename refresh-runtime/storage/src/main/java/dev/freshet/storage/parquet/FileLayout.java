package dev.freshet.storage.parquet;

import dev.freshet.data.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/** The columns of a file that is being written, and the Parquet schema that holds them. */
final class FileLayout {
  private static final String LIST_NAME = "list";
  private static final String DELETED_ROW_NAME = "row";
  private static final int DELETED_ROW_FIELD_ID = Integer.MAX_VALUE - 103;

  private final List<SchemaElement> schema = new ArrayList<>();
  private final List<ColumnWriter> writers = new ArrayList<>();
  private final List<SqlType> types = new ArrayList<>();
  private final List<ColumnStatistics> topLevelStatistics = new ArrayList<>();

  private FileLayout(int topLevelFields) {
    schema.add(new SchemaElement("table").setNum_children(topLevelFields));
  }

  static FileLayout ofData(List<StoredColumn> columns) {
    FileLayout layout = new FileLayout(columns.size());
    for (StoredColumn column : columns) {
      layout.add(column, FieldRepetitionType.OPTIONAL, List.of(column.name()));
    }
    return layout;
  }

  static FileLayout ofPositionDeletes(List<StoredColumn> rowColumns) {
    FileLayout layout = new FileLayout(rowColumns.isEmpty() ? 2 : 3);
    for (StoredColumn key : List.of(StoredColumn.DELETE_FILE_PATH, StoredColumn.DELETE_POSITION)) {
      layout.add(key, FieldRepetitionType.REQUIRED, List.of(key.name()));
    }
    if (!rowColumns.isEmpty()) {
      layout.schema.add(
          new SchemaElement(DELETED_ROW_NAME)
              .setField_id(DELETED_ROW_FIELD_ID)
              .setRepetition_type(FieldRepetitionType.REQUIRED)
              .setNum_children(rowColumns.size()));
    }
    for (StoredColumn column : rowColumns) {
      layout.add(column, FieldRepetitionType.OPTIONAL, List.of(DELETED_ROW_NAME, column.name()));
    }
    return layout;
  }

  private void add(StoredColumn column, FieldRepetitionType repetition, List<String> path) {
    List<String> leafPath = new ArrayList<>(path);
    if (column.type().isArray()) {
      schema.add(
          new SchemaElement(column.name())
              .setField_id(column.fieldId())
              .setRepetition_type(repetition)
              .setConverted_type(ConvertedType.LIST)
              .setNum_children(1));
      schema.add(
          new SchemaElement(LIST_NAME)
              .setRepetition_type(FieldRepetitionType.REPEATED)
              .setNum_children(1));
      leafPath.addAll(List.of(LIST_NAME, column.leaf().name()));
    }
    ColumnWriter writer = new ColumnWriter(column, repetition, leafPath);
    schema.add(writer.element());
    writers.add(writer);
    types.add(column.type());
    if (leafPath.size() == 1) {
      topLevelStatistics.add(writer.statistics());
    }
  }

  List<ColumnWriter> writers() {
    return writers;
  }

  List<SqlType> types() {
    return types;
  }

  /** The columns that go into Iceberg's metrics. A deleted row's would only swell the manifests. */
  List<ColumnStatistics> topLevelStatistics() {
    return topLevelStatistics;
  }

  FileMetaData metadata(long rowCount, List<RowGroup> rowGroups) {
    return new FileMetaData(1, schema, rowCount, rowGroups)
        .setCreated_by("freshet version 1.0.0")
        .setColumn_orders(
            Collections.nCopies(writers.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
  }
}
