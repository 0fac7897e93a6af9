package dev.freshet.engine.sort;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;

/** Merges sorted runs of encoded rows, holding one piece of each in memory. */
final class RunMerger {
  private final KeyCodec codec;
  private final PriorityQueue<Cursor> cursors =
      new PriorityQueue<>((a, b) -> a.keys().compare(a.row, b.keys(), b.row));

  RunMerger(KeyCodec codec) {
    this.codec = codec;
  }

  /** Adds a run, none of whose pieces is empty. */
  void add(List<Supplier<Batch>> pieces) {
    Cursor cursor = new Cursor(pieces.iterator());
    if (cursor.advance()) {
      cursors.add(cursor);
    }
  }

  boolean hasNext() {
    return !cursors.isEmpty();
  }

  /** The next rows in order, decoded. */
  Batch next() {
    BatchBuilder rows = new BatchBuilder(codec.types(), 16);
    while (hasNext() && rows.size() < Batch.TARGET_ROWS) {
      Cursor least = cursors.poll();
      codec.decode(least.keys().data(), least.keys().start(least.row), rows);
      rows.endRow(least.piece.weight(least.row));
      if (least.advance()) {
        cursors.add(least);
      }
    }
    return rows.build();
  }

  private static final class Cursor {
    private final Iterator<Supplier<Batch>> pieces;
    private Batch piece = Batch.of(0);
    private int row;

    Cursor(Iterator<Supplier<Batch>> pieces) {
      this.pieces = pieces;
    }

    BytesVector keys() {
      return (BytesVector) piece.column(0);
    }

    boolean advance() {
      if (++row < piece.size()) {
        return true;
      }
      if (!pieces.hasNext()) {
        return false;
      }
      piece = pieces.next().get();
      row = 0;
      return true;
    }
  }
}
