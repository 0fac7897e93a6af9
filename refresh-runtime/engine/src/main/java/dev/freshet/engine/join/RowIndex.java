package dev.freshet.engine.join;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.state.RowBag;
import java.util.function.BiConsumer;

/** Finds, for some rows of one side, the rows of the other side that might match them. */
public interface RowIndex {
  /** Names each pair of one of the other side's rows and an indexed row that might match, once. */
  void forEachCandidate(Batch otherRows, Candidates candidates);

  /** Hands over, once and in order, the other side's stored rows that might match, with tallies. */
  void readCandidates(RowBag otherSide, BiConsumer<Batch, long[]> consumer);

  /** Takes pairs of row positions. */
  interface Candidates {
    void add(int otherRow, int indexedRow);
  }
}
