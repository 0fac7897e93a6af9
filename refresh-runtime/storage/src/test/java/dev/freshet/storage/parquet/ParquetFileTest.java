package dev.freshet.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetFileTest {
  private static final List<StoredColumn> COLUMNS = SampleRows.COLUMNS;
  private static final StoredColumn ID = new StoredColumn(1, "id", SqlType.BIGINT);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"0,9,0", "9000,1000000,0", "9000,300,0", "9000,1000000,0.3", "9000,1,0.3", "50,9,1"})
  void readsWhatWasWritten(int rows, int distinctValues, double nullShare) {
    Batch batch = SampleRows.generate(rows, distinctValues, nullShare);
    Path path = write(COLUMNS, batch);

    assertThat(readAll(path, COLUMNS)).isEqualTo(SampleRows.values(COLUMNS, batch));

    int[] picked = IntStream.of(0, 49, 8192, 8999).filter(row -> row < rows).toArray();
    long[] positions = Arrays.stream(picked).asLongStream().toArray();
    assertThat(
            SampleRows.values(
                COLUMNS, ParquetFile.open(path).readRows(positions, positions.length, COLUMNS)))
        .isEqualTo(SampleRows.values(COLUMNS, batch.gather(picked, picked.length)));
  }

  @Test
  void threadsReadRowGroupsWithTheirPositions() {
    long[] ids = new long[ParquetWriter.ROW_GROUP_ROWS * 2 + 1];
    Arrays.setAll(ids, row -> row / 3);
    ParquetFile file =
        ParquetFile.open(
            write(List.of(ID), Batch.of(ids.length, new FixedVector(ids.length, ids, null))));

    long[] read = new long[ids.length];
    IntStream.range(0, file.rowGroupCount())
        .parallel()
        .forEach(
            group ->
                file.read(
                    group,
                    List.of(ID),
                    (batch, first) ->
                        System.arraycopy(values(batch), 0, read, (int) first, batch.size())));

    assertThat(file.rowGroupCount()).isEqualTo(3);
    assertThat(read).isEqualTo(ids);
    assertThat(values(file.readRows(new long[] {3, 131_072, 262_144}, 3, List.of(ID))))
        .containsExactly(1, 43_690, 87_381);
  }

  @Test
  void findsColumnsByIdAndReadsAnAbsentOneAsNulls() {
    Path path = write(List.of(ID), Batch.of(2, new FixedVector(2, new long[] {4, 5}, null)));

    assertThat(
            readAll(
                path,
                List.of(
                    new StoredColumn(2, "id", SqlType.TEXT),
                    new StoredColumn(1, "renamed", SqlType.BIGINT))))
        .containsExactly(Arrays.asList(null, 4L), Arrays.asList(null, 5L));
    assertThat(readAll(path, List.of())).containsExactly(List.of(), List.of());
  }

  @Test
  void boundsRowGroupsInBytes() {
    int[] ends = new int[80];
    Arrays.fill(ends, 1 << 20);
    Vector megabytes = new BytesVector(80, new byte[1 << 20], new int[80], ends, null);

    ParquetFile file =
        ParquetFile.open(
            write(List.of(new StoredColumn(1, "b", SqlType.BYTEA)), Batch.of(80, megabytes)));

    assertThat(file.rowCount()).isEqualTo(80);
    assertThat(file.rowGroupCount()).isEqualTo(3);
  }

  @Test
  void damageIsAnErrorThatNamesTheFileOrChangesNothing() throws IOException {
    List<StoredColumn> columns = List.of(COLUMNS.get(3), COLUMNS.get(11));
    Batch batch = SampleRows.generate(40, 12, 0.1).select(3, 11);
    byte[] intact = Files.readAllBytes(write(columns, batch));

    for (int offset = 0; offset < intact.length; offset++) {
      byte[] damaged = intact.clone();
      damaged[offset] ^= (byte) (1 << offset % 8);
      Path path = Files.write(folder.resolve(offset + ".parquet"), damaged);
      try {
        assertThat(readAll(path, columns)).isEqualTo(SampleRows.values(columns, batch));
      } catch (FreshetException e) {
        assertThat(e).hasMessageContaining(path + " is damaged");
      }
    }
    for (int length : new int[] {0, 3, intact.length - 1}) {
      Path path = Files.write(folder.resolve("cut" + length), Arrays.copyOf(intact, length));
      assertThatThrownBy(() -> ParquetFile.open(path)).hasMessageContaining(path + " is damaged");
    }
  }

  @Test
  void anUnfinishedFileIsRemoved() {
    Path path = folder.resolve("unfinished.parquet");
    ParquetWriter.forData(path, COLUMNS).close();

    assertThat(path).doesNotExist();
  }

  private static long[] values(Batch batch) {
    return ((FixedVector) batch.column(0)).values();
  }

  private Path write(List<StoredColumn> columns, Batch batch) {
    Path path = folder.resolve("rows.parquet");
    try (ParquetWriter writer = ParquetWriter.forData(path, columns)) {
      writer.write(batch.slice(0, batch.size() / 7));
      writer.write(batch.slice(batch.size() / 7, batch.size()));
      assertThat(writer.finish().sizeBytes()).isEqualTo(path.toFile().length());
    }
    return path;
  }

  private static List<List<Object>> readAll(Path path, List<StoredColumn> columns) {
    ParquetFile file = ParquetFile.open(path);
    List<Batch> batches = new ArrayList<>();
    for (int group = 0; group < file.rowGroupCount(); group++) {
      file.read(group, columns, (batch, first) -> batches.add(batch));
    }
    List<List<Object>> rows = new ArrayList<>();
    batches.forEach(batch -> rows.addAll(SampleRows.values(columns, batch)));
    return rows;
  }
}
