package dev.freshet.storage.write;

import dev.freshet.data.vector.Batch;
import dev.freshet.storage.KeyConflicts;
import dev.freshet.storage.OnDuplicateKey;
import java.util.function.Consumer;

/** Lets a written row replace the stored one with its key, or give way to it. */
public final class Upsert implements KeyConflicts {
  private final OnDuplicateKey onDuplicate;

  public Upsert(OnDuplicateKey onDuplicate) {
    this.onDuplicate = onDuplicate;
  }

  @Override
  public void added(Batch rows) {}

  @Override
  public void repeated() {}

  @Override
  public boolean changesStoredRows() {
    return onDuplicate == OnDuplicateKey.OVERWRITE;
  }

  @Override
  public void resolve(Batch pairs, Consumer<Batch> change) {
    int width = pairs.width() / 2;
    change.accept(pairs.leading(width).negate());
    change.accept(pairs.between(width, 2 * width));
  }

  @Override
  public void finish(Consumer<Batch> change) {}
}
