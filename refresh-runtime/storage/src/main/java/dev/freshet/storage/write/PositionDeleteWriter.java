package dev.freshet.storage.write;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.read.DeleteCache;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.sort.RowSorter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/**
 * Writes {@link Located} rows as position deletes, in the order and in the partitions that Iceberg
 * requires.
 */
final class PositionDeleteWriter {
  private final FileTarget target;
  private final RowSorter byLocation;
  private final Optional<Partitioning> partitioning;
  private Partition partition;
  private OpenFile file;
  private Map<Long, RoaringBitmap> positions;
  private long deleted;

  PositionDeleteWriter(FileTarget target) {
    this.target = target;
    partitioning = target.table().schema().partitioning();
    List<SqlType> order = new ArrayList<>(Located.TYPES);
    partitioning.ifPresent(by -> order.add(0, by.column().type()));
    byLocation = target.newSorter(order, target.table().schema().types());
  }

  void write(Batch located) {
    byLocation.add(
        partitioning
            .map(by -> Located.prepend(located, Located.rows(located).column(by.index())))
            .orElse(located));
    deleted += located.size();
  }

  /** In place of {@link #write}, for a caller whose rows all come by ascending location. */
  void writeInOrder(Batch located) {
    if (partitioning.isPresent()) {
      write(located);
    } else {
      Located.forEachFile(located, this::append);
      deleted += located.size();
    }
  }

  /** Returns the number of rows deleted. */
  long finish() {
    int leading = partitioning.isPresent() ? 1 : 0;
    byLocation.drain(
        sorted -> Located.forEachFile(Located.withoutLeading(sorted, leading), this::append));
    if (file != null) {
      finishFile();
    }
    return deleted;
  }

  private void append(Batch located) {
    Partition next =
        partitioning
            .map(by -> by.ofRows(Located.rows(located).slice(0, 1))[0])
            .orElse(Partition.NONE);
    if (file != null && !next.equals(partition)) {
      finishFile();
    }
    if (file == null) {
      partition = next;
      file = target.newDeleteFile();
      positions = new HashMap<>();
    }
    DeleteCache.addPositions(located, positions);
    Vector[] columns = located.columns().clone();
    columns[Located.FILE] = repeat(target.storedPath(Located.fileId(located, 0)), located.size());
    file.write(located.withColumns(columns));
    if (file.isFull()) {
      finishFile();
    }
  }

  private static Vector repeat(String text, int count) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    int[] ends = new int[count];
    Arrays.fill(ends, bytes.length);
    return new BytesVector(count, bytes, new int[count], ends, null);
  }

  private void finishFile() {
    Map<Long, Long> rowsByDataFile = new HashMap<>();
    positions.forEach((id, bitmap) -> rowsByDataFile.put(id, bitmap.getLongCardinality()));
    target.add(new DeleteFile(file.id(), partition, file.finish(), rowsByDataFile), positions);
    file = null;
  }
}
