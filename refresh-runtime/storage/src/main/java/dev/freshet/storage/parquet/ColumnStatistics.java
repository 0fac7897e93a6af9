package dev.freshet.storage.parquet;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import org.apache.iceberg.Metrics;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;

/** Counts and bounds of one column: for Parquet a chunk at a time, for Iceberg over the file. */
final class ColumnStatistics {
  private static final int MAX_CHUNK_BOUND_BYTES = 512;
  private static final int MAX_FILE_BOUND_BYTES = 32;

  private final StoredColumn column;
  private final TypeKind kind;
  private final SchemaElement element;
  private final VectorBuilder chunkBounds;
  private long nullCount;
  private long nanCount;
  private long sizeBytes;

  ColumnStatistics(StoredColumn column, SchemaElement element) {
    this.column = column;
    this.kind = column.type().kind();
    this.element = element;
    this.chunkBounds = VectorBuilder.of(column.type(), 2);
  }

  /**
   * Counts a chunk, and returns its Parquet statistics, or null if it cannot have bounds: some
   * readers take statistics without bounds to mean that every value is null.
   *
   * @param values the chunk's values, without nulls
   * @param distinct the same values, perhaps without repeats
   */
  Statistics addChunk(int rowCount, Vector values, Vector distinct) {
    int chunkNulls = rowCount - values.size();
    int chunkNans = ValueRange.countNans(kind, values);
    Vector range = ValueRange.of(kind, distinct);
    nullCount += chunkNulls;
    nanCount += chunkNans;
    chunkBounds.appendAll(range);

    Statistics statistics = new Statistics().setNull_count(chunkNulls);
    if (values.size() == 0) {
      return statistics;
    }
    if (range.size() == 0 || chunkNans > 0) {
      return null;
    }
    byte[] least = plainBytes(range, 0);
    byte[] greatest = plainBytes(range, 1);
    return Math.max(least.length, greatest.length) > MAX_CHUNK_BOUND_BYTES
        ? null
        : statistics.setMin_value(least).setMax_value(greatest);
  }

  void addBytes(long bytes) {
    sizeBytes += bytes;
  }

  static Metrics toMetrics(long rowCount, List<ColumnStatistics> columns) {
    Metrics metrics =
        new Metrics(
            rowCount,
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>());
    for (ColumnStatistics column : columns) {
      column.addTo(metrics);
    }
    return metrics;
  }

  private void addTo(Metrics metrics) {
    int id = column.fieldId();
    metrics.columnSizes().put(id, sizeBytes);
    metrics.valueCounts().put(id, metrics.recordCount());
    metrics.nullValueCounts().put(id, nullCount);
    if (kind.isFloat()) {
      metrics.nanValueCounts().put(id, nanCount);
    }
    Vector range = ValueRange.of(kind, chunkBounds.build());
    if (range.size() == 0) {
      return;
    }
    byte[] lower = icebergBytes(range, 0);
    byte[] upper = icebergBytes(range, 1);
    // Whole paths let a reader match a delete file to its data files without opening it.
    if (column != StoredColumn.DELETE_FILE_PATH) {
      lower = prefix(lower);
      upper = upper.length <= MAX_FILE_BOUND_BYTES ? upper : successor(prefix(upper));
    }
    metrics.lowerBounds().put(id, ByteBuffer.wrap(lower));
    if (upper != null) {
      metrics.upperBounds().put(id, ByteBuffer.wrap(upper));
    }
  }

  private byte[] plainBytes(Vector range, int row) {
    if (range instanceof BytesVector) {
      return ((BytesVector) range).bytes(row);
    }
    ByteSink sink = new ByteSink();
    PlainEncoder.encode(element, range, row, row + 1, sink);
    return Arrays.copyOf(sink.array(), sink.size());
  }

  private byte[] icebergBytes(Vector range, int row) {
    return kind == TypeKind.NUMERIC
        ? ((FixedVector) range).bigValue(row).toByteArray()
        : plainBytes(range, row);
  }

  /** Cuts a long value short, between two characters if it is text. */
  private byte[] prefix(byte[] value) {
    int length = Math.min(value.length, MAX_FILE_BOUND_BYTES);
    boolean isText = element.getConverted_type() == ConvertedType.UTF8;
    while (isText && length < value.length && (value[length] & 0xc0) == 0x80) {
      length--;
    }
    return Arrays.copyOf(value, length);
  }

  /** A value above all that start with the prefix, or null. Raising ASCII keeps text valid. */
  private static byte[] successor(byte[] prefix) {
    for (int i = prefix.length - 1; i >= 0; i--) {
      if (prefix[i] >= 0 && prefix[i] < Byte.MAX_VALUE) {
        byte[] successor = Arrays.copyOf(prefix, i + 1);
        successor[i]++;
        return successor;
      }
    }
    return null;
  }
}
