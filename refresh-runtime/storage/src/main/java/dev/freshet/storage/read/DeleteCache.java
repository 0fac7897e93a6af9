package dev.freshet.storage.read;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.folder.Layout;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/** The positions in recently used delete files. The bitmaps are shared, so nobody changes them. */
public final class DeleteCache {
  private static final long MAX_BYTES = 32L << 20;
  private static final long OVERHEAD_BYTES_PER_BITMAP = 200;

  private final Layout layout;
  private final Map<Long, Map<Long, RoaringBitmap>> byDeleteFile =
      new LinkedHashMap<>(16, 0.75f, true);
  private long bytes;

  public DeleteCache(Layout layout) {
    this.layout = layout;
  }

  /** The positions that a delete file deletes, by the id of their data file. */
  public Map<Long, RoaringBitmap> positions(long tableId, DeleteFile file) {
    synchronized (this) {
      Map<Long, RoaringBitmap> cached = byDeleteFile.get(file.id());
      if (cached != null) {
        return cached;
      }
    }
    Map<Long, RoaringBitmap> positions = load(tableId, file);
    put(file, positions);
    return positions;
  }

  /** Saves reading back a file that was just written. */
  public synchronized void put(DeleteFile file, Map<Long, RoaringBitmap> positions) {
    if (byDeleteFile.putIfAbsent(file.id(), positions) == null) {
      bytes += bytesOf(positions);
    }
    Iterator<Map<Long, RoaringBitmap>> oldestFirst = byDeleteFile.values().iterator();
    while (bytes > MAX_BYTES && byDeleteFile.size() > 1) {
      bytes -= bytesOf(oldestFirst.next());
      oldestFirst.remove();
    }
  }

  private static long bytesOf(Map<Long, RoaringBitmap> positions) {
    long total = 0;
    for (RoaringBitmap bitmap : positions.values()) {
      total += bitmap.getLongSizeInBytes() + OVERHEAD_BYTES_PER_BITMAP;
    }
    return total;
  }

  private Map<Long, RoaringBitmap> load(long tableId, DeleteFile file) {
    Map<Long, RoaringBitmap> positions = new HashMap<>();
    Path path = layout.dataFile(tableId, file.id());
    for (DeleteSplit split : DeleteSplit.of(path, file, dataFileId -> true, List.of())) {
      split.readLocated(located -> addPositions(located, positions));
    }
    positions.values().forEach(RoaringBitmap::runOptimize);
    return positions;
  }

  /** Adds the locations of rows, which are all of one data file. */
  public static void addPositions(Batch located, Map<Long, RoaringBitmap> positions) {
    RoaringBitmap bitmap =
        positions.computeIfAbsent(Located.fileId(located, 0), id -> new RoaringBitmap());
    long[] values = ((FixedVector) located.column(Located.POSITION)).values();
    for (int row = 0; row < located.size(); row++) {
      bitmap.add((int) values[row]);
    }
  }
}
