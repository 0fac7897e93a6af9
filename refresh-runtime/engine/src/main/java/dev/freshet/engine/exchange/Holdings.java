package dev.freshet.engine.exchange;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBytes;
import dev.freshet.data.vector.SpillFile;
import dev.freshet.engine.run.Resources;
import java.util.List;
import java.util.function.Supplier;

/** One worker's claim on the memory budget, and the file that it spills to when over it. */
public final class Holdings implements AutoCloseable {
  private final Resources resources;
  private final SpillFile file;
  private long bytes;

  public Holdings(Resources resources) {
    this.resources = resources;
    this.file = new SpillFile(resources.scratch());
  }

  /** About the heap that a copy of the batch takes. */
  public static long bytesOf(Batch batch) {
    return BatchBytes.size(batch);
  }

  /**
   * Claims room for a copy of the batch, and says whether all that is held may stay in memory. One
   * chunk always may, or an operator that came late to the budget would spill a batch at a time.
   */
  public boolean hold(Batch batch) {
    long added = bytesOf(batch);
    bytes += added;
    return resources.memory().reserve(added) || bytes <= resources.chunkBytes();
  }

  /** Claims room for the batch only if there is some. */
  public boolean tryHold(Batch batch) {
    if (hold(batch)) {
      return true;
    }
    long refused = bytesOf(batch);
    bytes -= refused;
    resources.memory().release(refused);
    return false;
  }

  public Supplier<Batch> spill(List<SqlType> types, Batch batch) {
    return file.append(types, batch);
  }

  public void releaseAll() {
    resources.memory().release(bytes);
    bytes = 0;
  }

  @Override
  public void close() {
    releaseAll();
    file.close();
  }
}
