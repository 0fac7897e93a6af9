package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.storage.KeyConflicts;
import java.util.function.Consumer;

/** Lets a written row give way to the stored one with its key. */
public final class KeepStored implements KeyConflicts {
  @Override
  public void added(Batch rows) {}

  @Override
  public void repeated() {}

  @Override
  public boolean changesStoredRows() {
    return false;
  }

  @Override
  public void resolve(Batch pairs, Consumer<Batch> change) {}

  @Override
  public void finish(Consumer<Batch> change) {}
}
