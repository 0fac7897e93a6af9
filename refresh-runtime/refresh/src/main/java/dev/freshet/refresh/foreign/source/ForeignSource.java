package dev.freshet.refresh.foreign.source;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Split;
import java.util.List;

/**
 * One foreign table, for one refresh or query. A snapshot is a text that only its source reads:
 * while it stays the same, so do the rows.
 */
public interface ForeignSource {
  /** Throws if the table cannot be reached, or lacks a declared column. */
  String latestSnapshot();

  List<Split> rows(String snapshot, Request request);

  /** Whether it can still tell what has changed from one snapshot to another, which differs. */
  default boolean hasChanges(String from, String to) {
    return false;
  }

  /** With weights. Rows that were only moved need not be netted. */
  default List<Split> changes(String from, String to, Request request) {
    throw new IllegalStateException("this source keeps no changes");
  }

  /** Makes a refresh start again from the newest snapshot. */
  static FreshetException movedOn() {
    return new FreshetException(
        SqlState.SERIALIZATION_FAILURE, "its snapshot was removed while it was being read");
  }
}
