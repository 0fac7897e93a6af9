package dev.freshet.storage.rocks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.rocksdb.LiveFileMetaData;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * Keeps the sorted runs of a store few, in the writer's own time: a short-lived process would never
 * finish a background compaction. A run is a file of level 0, or a whole deeper level.
 *
 * <p>A run is rewritten only once the newer runs together reach a quarter of its size. So sizes
 * grow geometrically with depth, and the cost of merging follows the bytes written, not the store's
 * size.
 */
final class RunMerger {
  private static final int SIZE_RATIO = 4;
  private static final int RUNS_TO_MERGE_AT_PUBLISH = 4;

  /** Higher, so that a big load is not rewritten over and over as it grows. */
  private static final int RUNS_TO_MERGE_WHILE_WRITING = 24;

  private static final int ENTRIES_BETWEEN_CHECKS = 100_000;

  private final RocksDB rocks;
  private final AtomicLong entriesSinceCheck = new AtomicLong();

  RunMerger(RocksDB rocks) {
    this.rocks = rocks;
  }

  /** Never during a merge, whose chosen files and level an ingested file could come between. */
  synchronized void ingest(String file) throws RocksDBException {
    rocks.ingestExternalFile(List.of(file), Tuning.INGEST);
  }

  void afterWrite(int entries) throws RocksDBException {
    if (entriesSinceCheck.addAndGet(entries) >= ENTRIES_BETWEEN_CHECKS) {
      entriesSinceCheck.set(0);
      mergeIfAtLeast(RUNS_TO_MERGE_WHILE_WRITING);
    }
  }

  void beforePublish() throws RocksDBException {
    mergeIfAtLeast(RUNS_TO_MERGE_AT_PUBLISH);
  }

  private synchronized void mergeIfAtLeast(int minRuns) throws RocksDBException {
    List<LiveFileMetaData> files = rocks.getLiveFilesMetaData();
    long[] levelBytes = new long[Tuning.LEVELS];
    for (LiveFileMetaData file : files) {
      levelBytes[file.level()] += file.size();
    }
    int outputLevel = outputLevel(levelBytes);
    List<String> inputs = new ArrayList<>();
    int runs = 0;
    for (LiveFileMetaData file : files) {
      runs += file.level() == 0 ? 1 : 0;
      if (file.level() <= outputLevel) {
        inputs.add(file.fileName());
      }
    }
    for (int level = 1; level <= outputLevel; level++) {
      runs += levelBytes[level] > 0 ? 1 : 0;
    }
    if (runs >= minRuns) {
      rocks.compactFiles(Tuning.MERGE, inputs, outputLevel, 0, null);
    }
  }

  /** The level just above the newest run that is too big to rewrite; the last if there is none. */
  private static int outputLevel(long[] levelBytes) {
    int deepestMerged = 1;
    long newerBytes = levelBytes[0];
    for (int level = 1; level < levelBytes.length; level++) {
      if (levelBytes[level] > 0 && levelBytes[level] <= newerBytes * SIZE_RATIO) {
        deepestMerged = level;
      }
      newerBytes += levelBytes[level];
    }
    int output = deepestMerged;
    while (output + 1 < levelBytes.length && levelBytes[output + 1] == 0) {
      output++;
    }
    return output;
  }
}
