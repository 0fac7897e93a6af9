package dev.freshet.server.compute;

import dev.freshet.refresh.RefreshRecord;

/** A refresh as a line of a log. */
public final class RefreshText {
  private RefreshText() {}

  public static String describe(RefreshRecord refresh) {
    StringBuilder line = new StringBuilder(refresh.tableName());
    if (refresh.mode() == RefreshRecord.Mode.FULL && refresh.reason().contains(" dates")) {
      line.append(", ").append(refresh.reason());
    }
    if (refresh.mode() == RefreshRecord.Mode.NO_CHANGE) {
      return line.append(
              refresh.reason().contains("backfill") ? ": " + refresh.reason() : ": no change")
          .toString();
    }
    line.append(": ")
        .append(refresh.mode())
        .append(" refresh in ")
        .append(refresh.durationMillis());
    line.append(" ms, rows +")
        .append(refresh.rowsInserted())
        .append(" -")
        .append(refresh.rowsDeleted());
    if (refresh.rowsWaiting() + refresh.rowsGivenUp() > 0) {
      line.append(
          String.format(
              ", %d waiting for a lookup, %d given up",
              refresh.rowsWaiting(), refresh.rowsGivenUp()));
    }
    return line.toString();
  }
}
