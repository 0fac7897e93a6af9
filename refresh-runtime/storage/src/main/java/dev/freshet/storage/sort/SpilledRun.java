package dev.freshet.storage.sort;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.SpillFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/** A run in blocks of a scratch file, which it shares with the other runs of its sort. */
final class SpilledRun extends Run {
  private static final int BLOCK_BYTES = 64 << 10;
  private static final int BYTES_PER_ROW = 16;
  private static final List<SqlType> TYPES = List.of(SqlType.BYTEA);

  private final Deque<Supplier<Batch>> blocks = new ArrayDeque<>();
  private Batch block = Batch.of(0);
  private int next;

  SpilledRun(Run source, SpillFile file) {
    boolean more = source.advance();
    while (more) {
      BatchBuilder rows = new BatchBuilder(TYPES, BLOCK_BYTES / BYTES_PER_ROW);
      BytesBuilder bytes = (BytesBuilder) rows.column(0);
      for (;
          more && bytes.usedBytes() + rows.size() * BYTES_PER_ROW < BLOCK_BYTES;
          more = source.advance()) {
        bytes.appendBytes(source.data, source.from, source.to);
        rows.endRow(source.weight);
      }
      blocks.add(file.append(TYPES, rows.build()));
    }
  }

  @Override
  boolean advance() {
    if (next == block.size()) {
      if (blocks.isEmpty()) {
        return false;
      }
      block = blocks.remove().get();
      next = 0;
    }
    BytesVector rows = (BytesVector) block.column(0);
    data = rows.data();
    from = rows.start(next);
    to = rows.end(next);
    weight = block.weight(next++);
    return true;
  }
}
