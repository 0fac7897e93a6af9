package dev.freshet.storage.sort;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Sorts weighted rows by all their columns and nets equal ones, spilling past a memory budget. */
public final class RowSorter implements AutoCloseable {
  /** Offsets, a weight, and the arrays of the sort. */
  private static final int OVERHEAD_BYTES_PER_ROW = 40;

  private static final int INITIAL_ROWS = 64;

  private final KeyCodec codec;
  private final SpillFile scratch;
  private final long budgetBytes;
  private long rowsAdded;
  private final List<SpilledRun> spills = new ArrayList<>();
  private BytesBuilder rows = new BytesBuilder(INITIAL_ROWS);
  private FixedBuilder weights = new FixedBuilder(INITIAL_ROWS);

  public RowSorter(List<SqlType> types, SortSpace space) {
    codec = new KeyCodec(types);
    scratch = new SpillFile(space.scratch());
    budgetBytes = space.budgetBytes();
  }

  public void add(Batch batch) {
    batch.forEachSlice(this::addSlice);
  }

  private void addSlice(Batch batch) {
    rowsAdded += batch.size();
    codec.encode(batch, rows);
    for (int row = 0; row < batch.size(); row++) {
      weights.appendLong(batch.weight(row));
    }
    if (rows.usedBytes() + (long) rows.size() * OVERHEAD_BYTES_PER_ROW > budgetBytes) {
      spills.add(new SpilledRun(takeMemoryRun(), scratch));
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
    Run merged = new MergedRun(runs);
    for (Batch batch = nextBatch(merged); batch.size() > 0; batch = nextBatch(merged)) {
      consumer.accept(batch);
    }

    close();
  }

  private Batch nextBatch(Run run) {
    BatchBuilder batch =
        new BatchBuilder(codec.types(), (int) Math.min(rowsAdded, Batch.TARGET_ROWS));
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
    spills.clear();
    scratch.close();
  }
}
