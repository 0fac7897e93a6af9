package dev.freshet.engine.run;

import dev.freshet.data.vector.Batch;

/** Takes batches from several threads at once. */
public interface Sink {
  /**
   * Calls with the same worker number never overlap, so what is kept for each worker needs no lock.
   * A sink starts no parallel work and does not touch the state store.
   */
  void accept(int worker, Batch batch);
}
