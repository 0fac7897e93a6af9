package dev.freshet.data.key;

import dev.freshet.data.vector.BytesVector;

/**
 * An ordered map of byte strings, used a batch at a time. Keys always come strictly ascending.
 * Threads may call at once, on keys that do not overlap. A read sees every write that has returned.
 */
public interface StateStore {
  /** The value of each key, or a null row where there is none. */
  BytesVector get(BytesVector keys);

  /** Visits the entries under each prefix, in order. No prefix starts with another. */
  void scan(BytesVector prefixes, Visitor visitor);

  /** Visits the entries of a range, as those of the prefix with the index 0. */
  void scan(KeyRange range, Direction direction, Visitor visitor);

  /** About how much space the published entries of a range with an end take. */
  long approximateBytes(KeyRange range);

  /**
   * Sets each key to its value, or removes it where that is null. A long run is written in bulk.
   */
  void write(BytesVector keys, BytesVector values);

  /** From which end a range is read. */
  enum Direction {
    FORWARD,
    BACKWARD
  }

  /** Receives entries. It may not keep the arrays, nor call the store. */
  interface Visitor {
    /** Returns false to skip the remaining entries of this prefix. */
    boolean visit(int prefixIndex, byte[] key, byte[] value);
  }
}
