package dev.freshet.refresh.prune;

import dev.freshet.storage.catalog.Partition;
import java.util.Map;

/** How far a plan's state has read: for each source by id, the version of its rows. */
public final class ReadPositions {
  private final Map<Long, Long> common;
  private final Map<Partition, Map<Long, Long>> ofPartitions;

  public ReadPositions(Map<Long, Long> common, Map<Partition, Map<Long, Long>> ofPartitions) {
    this.common = common;
    this.ofPartitions = ofPartitions;
  }

  Map<Long, Long> common() {
    return common;
  }

  /**
   * Those of the result's partitions that were refreshed on their own since, and have read further.
   */
  Map<Partition, Map<Long, Long>> ofPartitions() {
    return ofPartitions;
  }
}
