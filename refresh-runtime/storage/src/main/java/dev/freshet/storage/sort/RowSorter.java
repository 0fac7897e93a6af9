package dev.freshet.storage.sort;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.storage.folder.SharedFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Sorts weighted rows by all their columns and nets equal ones, spilling past a memory budget. */
public final class RowSorter implements AutoCloseable {
  /** Offsets, a weight, and the arrays of the sort. */
  private static final int OVERHEAD_BYTES_PER_ROW = 40;

  private static final int INITIAL_ROWS = 64;

  private final KeyCodec codec;
  private final Path scratch;
  private final long budgetBytes;
  private final List<SpilledRun> spills = new ArrayList<>();
  private BytesBuilder rows = new BytesBuilder(INITIAL_ROWS);
  private FixedBuilder weights = new FixedBuilder(INITIAL_ROWS);

  public RowSorter(List<SqlType> types, SortSpace space) {
    codec = new KeyCodec(types);
    scratch = space.scratch();
    budgetBytes = space.budgetBytes();
  }

  public void add(Batch batch) {
    batch.forEachSlice(this::addSlice);
  }

  private void addSlice(Batch batch) {
    codec.encode(batch, rows);
    for (int row = 0; row < batch.size(); row++) {
      weights.appendLong(batch.weight(row));
    }
    if (rows.usedBytes() + (long) rows.size() * OVERHEAD_BYTES_PER_ROW > budgetBytes) {
      try {
        SpilledRun spill = new SpilledRun(scratch);
        spills.add(spill);
        spill.fill(takeMemoryRun());
      } catch (IOException e) {
        throw SharedFiles.failure("write scratch space in", scratch, e);
      }
    }
  }

  private Run takeMemoryRun() {
    Run run = new MemoryRun(rows.build(), weights.build().values());
    rows = new BytesBuilder(INITIAL_ROWS);
    weights = new FixedBuilder(INITIAL_ROWS);
    return run;
  }

  /** Hands over each distinct row whose weight is not zero, ascending. Called once. */
  public void drain(Consumer<Batch> consumer) {
    List<Run> runs = new ArrayList<>(spills);
    runs.add(takeMemoryRun());
    try {
      Run merged = new MergedRun(runs);
      for (Batch batch = nextBatch(merged); batch.size() > 0; batch = nextBatch(merged)) {
        consumer.accept(batch);
      }
    } catch (IOException e) {
      throw SharedFiles.failure("read scratch space in", scratch, e);
    }
    close();
  }

  private Batch nextBatch(Run run) throws IOException {
    BatchBuilder batch = new BatchBuilder(codec.types(), INITIAL_ROWS);
    long bytes = 0;
    while (batch.size() < Batch.TARGET_ROWS && bytes <= budgetBytes / 4 && run.advance()) {
      codec.decode(run.data, run.from, batch);
      batch.endRow(run.weight);
      bytes += run.to - run.from;
    }
    return batch.build();
  }

  @Override
  public void close() {
    try {
      while (!spills.isEmpty()) {
        spills.remove(spills.size() - 1).close();
      }
    } catch (IOException e) {
      throw SharedFiles.failure("release scratch space in", scratch, e);
    }
  }
}
