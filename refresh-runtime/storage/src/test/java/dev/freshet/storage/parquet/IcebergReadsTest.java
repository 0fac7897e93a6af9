package dev.freshet.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DeleteSchemaUtil;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Iceberg's own reader is the judge of what the writer writes. */
class IcebergReadsTest {
  private static final List<StoredColumn> COLUMNS = SampleRows.COLUMNS;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"1,9,0", "9000,1000000,0", "9000,300,0", "9000,1000000,0.3", "9000,1,0.3", "50,9,1"})
  void readsEveryType(int rows, int distinctValues, double nullShare) throws IOException {
    Batch batch = SampleRows.generate(rows, distinctValues, nullShare);
    write(ParquetWriter.forData(file(), COLUMNS), batch);

    assertThat(read(schema(COLUMNS), Expressions.alwaysTrue()))
        .extracting(IcebergReadsTest::values)
        .isEqualTo(SampleRows.values(COLUMNS, batch));
  }

  @Test
  void readsPositionDeletesWithTheirRows() throws IOException {
    String dataFile = "freshet://warehouse/" + "long/".repeat(30) + "data.parquet";
    Batch rows = SampleRows.generate(3, 100, 0.2);
    BytesBuilder paths = new BytesBuilder(3);
    IntStream.range(0, 3).forEach(row -> paths.appendString(dataFile));
    List<Vector> vectors = new ArrayList<>(List.of(rows.columns()));
    vectors.addAll(0, List.of(paths.build(), new FixedVector(3, new long[] {2, 3, 70}, null)));

    Metrics metrics =
        write(
                ParquetWriter.forPositionDeletes(file(), COLUMNS),
                Batch.of(3, vectors.toArray(new Vector[0])).negate())
            .metrics();

    List<Record> deletes =
        read(DeleteSchemaUtil.posDeleteSchema(schema(COLUMNS)), Expressions.alwaysTrue());
    assertThat(deletes).extracting(delete -> delete.get(0)).containsOnly(dataFile);
    assertThat(deletes).extracting(delete -> delete.get(1)).containsExactly(2L, 3L, 70L);
    assertThat(deletes)
        .extracting(delete -> values((Record) delete.get(2)))
        .isEqualTo(SampleRows.values(COLUMNS, rows));
    int pathId = MetadataColumns.DELETE_FILE_PATH.fieldId();
    assertThat(List.of(metrics.lowerBounds().get(pathId), metrics.upperBounds().get(pathId)))
        .containsOnly(StandardCharsets.UTF_8.encode(dataFile));
    assertThat(
            SampleRows.values(
                COLUMNS, ParquetFile.open(file()).readRows(new long[] {0, 1, 2}, 3, COLUMNS)))
        .isEqualTo(SampleRows.values(COLUMNS, rows));
  }

  @Test
  void prunesRowGroupsByTheirStatistics() throws IOException {
    List<StoredColumn> columns = List.of(new StoredColumn(1, "id", SqlType.BIGINT));
    long[] ids = new long[ParquetWriter.ROW_GROUP_ROWS + 5];
    Arrays.setAll(ids, row -> row - 7);
    write(
        ParquetWriter.forData(file(), columns),
        Batch.of(ids.length, new FixedVector(ids.length, ids, null)));

    assertThat(read(schema(columns), Expressions.equal("id", ids[ids.length - 1]))).hasSize(5);
    assertThat(read(schema(columns), Expressions.lessThan("id", -7L))).isEmpty();
  }

  @Test
  void metricsCountAndBoundEveryValue() {
    Batch batch = SampleRows.generate(500, 1000, 0.1);
    Metrics metrics = write(ParquetWriter.forData(file(), COLUMNS), batch).metrics();

    List<List<Object>> rows = SampleRows.values(COLUMNS, batch);
    for (StoredColumn column : COLUMNS) {
      int id = column.fieldId();
      if (column.type().isArray()) {
        assertThat(metrics.valueCounts()).doesNotContainKey(id);
        continue;
      }
      Type.PrimitiveType type = StoredTypes.icebergType(column.type()).asPrimitiveType();
      long nulls = 0;
      long nans = 0;
      for (int row = 0; row < batch.size(); row++) {
        Object value = rows.get(row).get(id - 1);
        if (value == null) {
          nulls++;
        } else if (value.equals(Double.NaN) || value.equals(Float.NaN)) {
          nans++;
        } else if (column.type().kind() != TypeKind.INTERVAL) {
          Object stored = storedValue(type, value, batch.column(id - 1), row);
          assertThat(compare(type, stored, metrics.lowerBounds().get(id))).isNotNegative();
          if (metrics.upperBounds().containsKey(id) || column.type().kind().isFixed()) {
            assertThat(compare(type, stored, metrics.upperBounds().get(id))).isNotPositive();
          }
        }
      }
      assertThat(metrics.valueCounts()).containsEntry(id, 500L);
      assertThat(metrics.nullValueCounts()).containsEntry(id, nulls);
      assertThat(metrics.nanValueCounts().getOrDefault(id, 0L)).isEqualTo(nans);
    }
  }

  private static Object storedValue(Type type, Object value, Vector vector, int row) {
    if (type.typeId() == Type.TypeID.DATE) {
      return (int) ((FixedVector) vector).value(row);
    }
    return type.typeId() == Type.TypeID.TIMESTAMP ? ((FixedVector) vector).value(row) : value;
  }

  private static int compare(Type.PrimitiveType type, Object value, ByteBuffer bound) {
    return Comparators.forType(type).compare(value, Conversions.fromByteBuffer(type, bound));
  }

  private Path file() {
    return folder.resolve("rows.parquet");
  }

  private static WrittenFile write(ParquetWriter writer, Batch batch) {
    writer.write(batch);
    return writer.finish();
  }

  private static Schema schema(List<StoredColumn> columns) {
    return new Schema(columns.stream().map(StoredTypes::icebergField).collect(Collectors.toList()));
  }

  private List<Record> read(Schema schema, org.apache.iceberg.expressions.Expression filter)
      throws IOException {
    List<Record> records = new ArrayList<>();
    try (CloseableIterable<Record> reader =
        Parquet.read(org.apache.iceberg.Files.localInput(file().toFile()))
            .project(schema)
            .filter(filter)
            .createReaderFunc(fileSchema -> GenericParquetReaders.buildReader(schema, fileSchema))
            .build()) {
      reader.forEach(records::add);
    }
    return records;
  }

  private static List<Object> values(Record record) {
    return IntStream.range(0, record.size())
        .mapToObj(record::get)
        .map(value -> value instanceof byte[] ? ByteBuffer.wrap((byte[]) value) : value)
        .collect(Collectors.toList());
  }
}
