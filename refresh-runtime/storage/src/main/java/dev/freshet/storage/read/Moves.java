package dev.freshet.storage.read;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.SharedFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;

/**
 * Where a compaction put the rows that it kept. Its data file holds those of each old file in turn,
 * in their old order, so the positions that were kept say it all; unless it then sorted them.
 */
public final class Moves {
  /** Stands in place of a file's id, before the sorted positions. */
  private static final long SORTED = -1;

  private final long newFileId;
  private final Map<Long, RoaringBitmap> keptByFile = new LinkedHashMap<>();
  private final Map<Long, Long> firstPositionByFile = new HashMap<>();
  private long rowCount;

  /** The position of each row, by the one that it had before sorting; null if they are the same. */
  private int[] sortedPositions;

  public Moves(long newFileId) {
    this.newFileId = newFileId;
  }

  /** Notes that the rows at these positions come next in the new file. */
  public void append(long oldFileId, RoaringBitmap kept) {
    keptByFile.put(oldFileId, kept);
    firstPositionByFile.put(oldFileId, rowCount);
    rowCount += kept.getLongCardinality();
  }

  /** Notes where sorting put each of the appended rows. */
  public void reorder(int[] positions) {
    boolean moved = IntStream.range(0, positions.length).anyMatch(row -> positions[row] != row);
    sortedPositions = moved ? positions : null;
  }

  public long newFileId() {
    return newFileId;
  }

  public long rowCount() {
    return rowCount;
  }

  /** The new positions of the rows that moved, out of some given by old file. */
  public RoaringBitmap follow(Map<Long, RoaringBitmap> positionsByFile) {
    RoaringBitmap moved = new RoaringBitmap();
    keptByFile.forEach(
        (fileId, kept) -> {
          long first = firstPositionByFile.get(fileId);
          RoaringBitmap positions = positionsByFile.getOrDefault(fileId, new RoaringBitmap());
          if (sortedPositions == null && RoaringBitmap.andNot(kept, positions).isEmpty()) {
            moved.add(first, first + kept.getLongCardinality());
          } else {
            for (int position : RoaringBitmap.and(kept, positions)) {
              moved.add((int) newPosition(fileId, position));
            }
          }
        });
    return moved;
  }

  /** Those {@link Located} rows of one old file that moved, with their new locations. */
  public Batch follow(Batch located) {
    long fileId = Located.fileId(located, 0);
    RoaringBitmap kept = keptByFile.getOrDefault(fileId, new RoaringBitmap());
    Batch moved = located.filter(row -> kept.contains(Located.position(located, row)));
    long[] positions = new long[moved.size()];
    Arrays.setAll(positions, row -> newPosition(fileId, Located.position(moved, row)));
    return Located.at(Located.rows(moved), newFileId, positions);
  }

  private long newPosition(long oldFileId, int position) {
    long unsorted =
        firstPositionByFile.get(oldFileId) + keptByFile.get(oldFileId).rankLong(position) - 1;
    return sortedPositions == null ? unsorted : sortedPositions[(int) unsorted];
  }

  public byte[] toBytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      for (Map.Entry<Long, RoaringBitmap> kept : keptByFile.entrySet()) {
        out.writeLong(kept.getKey());
        kept.getValue().runOptimize();
        kept.getValue().serialize(out);
      }
      if (sortedPositions != null) {
        out.writeLong(SORTED);
        ByteBuffer positions = ByteBuffer.allocate(sortedPositions.length * Integer.BYTES);
        positions.asIntBuffer().put(sortedPositions);
        out.write(positions.array());
      }
      out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** The moves into a data file that a compaction wrote. */
  public static Moves read(Layout layout, long tableId, long newFileId) {
    Path file = layout.moves(tableId, newFileId);
    try {
      byte[] bytes = Files.readAllBytes(file);
      int length = bytes.length - Integer.BYTES;
      if (length <= 0 || ByteBuffer.wrap(bytes).getInt(length) != checksum(bytes, length)) {
        throw new FreshetException(
            SqlState.DATA_CORRUPTED, file + " is damaged: its checksum does not match");
      }
      Moves moves = new Moves(newFileId);
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes, 0, length));
      while (in.available() > 0) {
        long oldFileId = in.readLong();
        if (oldFileId == SORTED) {
          moves.sortedPositions = new int[(int) moves.rowCount];
          ByteBuffer.wrap(in.readAllBytes()).asIntBuffer().get(moves.sortedPositions);
        } else {
          RoaringBitmap kept = new RoaringBitmap();
          kept.deserialize(in);
          moves.append(oldFileId, kept);
        }
      }
      return moves;
    } catch (IOException e) {
      throw SharedFiles.failure("read", file, e);
    }
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32 checksum = new CRC32();
    checksum.update(bytes, 0, length);
    return (int) checksum.getValue();
  }
}
