package dev.freshet.storage.read;

import dev.freshet.storage.catalog.DeleteFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.roaringbitmap.RoaringBitmap;

/** What some delete files remove from each data file. Each is worked out when first asked for. */
public final class DeletedPositions {
  private final DeleteCache cache;
  private final long tableId;
  private final Map<Long, List<DeleteFile>> deleteFilesByDataFile = new HashMap<>();
  private final Map<Long, RoaringBitmap> merged = new ConcurrentHashMap<>();

  public DeletedPositions(DeleteCache cache, long tableId, List<DeleteFile> deleteFiles) {
    this.cache = cache;
    this.tableId = tableId;
    for (DeleteFile file : deleteFiles) {
      for (Long dataFileId : file.rowsByDataFile().keySet()) {
        deleteFilesByDataFile.computeIfAbsent(dataFileId, id -> new ArrayList<>()).add(file);
      }
    }
  }

  /** How many rows of the data file the catalog counts as deleted. This reads no file. */
  public long count(long dataFileId) {
    long count = 0;
    for (DeleteFile file : deleteFilesOf(dataFileId)) {
      count += file.rowsByDataFile().get(dataFileId);
    }
    return count;
  }

  public RoaringBitmap in(long dataFileId) {
    return merged.computeIfAbsent(dataFileId, this::merge);
  }

  private RoaringBitmap merge(long dataFileId) {
    List<RoaringBitmap> parts = new ArrayList<>();
    for (DeleteFile file : deleteFilesOf(dataFileId)) {
      parts.add(cache.positions(tableId, file).get(dataFileId));
    }
    return parts.size() == 1 ? parts.get(0) : RoaringBitmap.or(parts.iterator());
  }

  private List<DeleteFile> deleteFilesOf(long dataFileId) {
    return deleteFilesByDataFile.getOrDefault(dataFileId, List.of());
  }
}
