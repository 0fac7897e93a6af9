package dev.freshet.storage.parquet;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** The footers read last. Files never change and names are never reused, so none goes stale. */
final class FileCache {
  /** A chunk's metadata takes some 500 bytes of heap. */
  private static final int MAX_CHUNKS = 32 * 1024;

  private final Map<Path, ParquetFile> leastRecentFirst = new LinkedHashMap<>(64, 0.75f, true);
  private long chunks;

  synchronized ParquetFile get(Path path) {
    return leastRecentFirst.get(path);
  }

  synchronized void put(Path path, ParquetFile file) {
    if (leastRecentFirst.put(path, file) == null) {
      chunks += file.chunkCount() + 1;
    }
    Iterator<ParquetFile> files = leastRecentFirst.values().iterator();
    while (chunks > MAX_CHUNKS && leastRecentFirst.size() > 1) {
      chunks -= files.next().chunkCount() + 1;
      files.remove();
    }
  }
}
