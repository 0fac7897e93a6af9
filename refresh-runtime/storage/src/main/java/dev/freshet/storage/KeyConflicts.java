package dev.freshet.storage;

import dev.freshet.data.vector.Batch;
import java.util.function.Consumer;

/**
 * Decides what becomes of written rows whose primary key is taken. It is called while its writer
 * finishes. A {@code change} takes weighted rows as {@link Transaction#applyChange} does.
 */
public interface KeyConflicts {
  /** These rows, whose keys the table does not have, are being inserted. */
  void added(Batch rows);

  /** A row is being left out, because an earlier one of the same write has its key. */
  void repeated();

  /** If not, the stored rows are never read, and {@link #resolve} is never called. */
  boolean changesStoredRows();

  /** Takes whole stored rows, each beside the whole written row that has its key. */
  void resolve(Batch pairs, Consumer<Batch> change);

  /** The last chance to hand over a change. */
  void finish(Consumer<Batch> change);
}
