package dev.freshet.storage.parquet;

import java.util.List;
import org.apache.iceberg.Metrics;

/** What an Iceberg manifest records about a finished file. */
public final class WrittenFile {
  private final Metrics metrics;
  private final long sizeBytes;
  private final List<Long> splitOffsets;

  WrittenFile(Metrics metrics, long sizeBytes, List<Long> splitOffsets) {
    this.metrics = metrics;
    this.sizeBytes = sizeBytes;
    this.splitOffsets = List.copyOf(splitOffsets);
  }

  public Metrics metrics() {
    return metrics;
  }

  public long rowCount() {
    return metrics.recordCount();
  }

  public long sizeBytes() {
    return sizeBytes;
  }

  /** Where each row group starts. */
  public List<Long> splitOffsets() {
    return splitOffsets;
  }
}
