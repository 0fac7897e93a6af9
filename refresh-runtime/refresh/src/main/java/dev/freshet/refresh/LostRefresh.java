package dev.freshet.refresh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** A refresh whose process died, or never started, and so wrote no history of its own. */
public final class LostRefresh {
  private LostRefresh() {}

  /** Adds it to the table's history, unless that has a refresh with this reason already. */
  public static void record(
      Warehouse warehouse, Table table, String reason, Instant startedAt, String error) {
    if (RefreshHistory.read(warehouse, table).stream()
        .anyMatch(known -> known.reason().equals(reason))) {
      return;
    }
    ObjectNode json =
        Json.object()
            .put("mode", RefreshRecord.Mode.NO_CHANGE.toString())
            .put("reason", reason)
            .put("startedAt", startedAt.toString())
            .put("error", error);
    List.of("durationMs", "dataVersion", "rowsRead", "rowsInserted", "rowsDeleted")
        .forEach(figure -> json.put(figure, 0));
    try {
      RefreshHistory.append(warehouse, table, new RefreshRecord(table, json));
    } catch (IOException e) {
      throw new FreshetException(SqlState.IO_ERROR, "cannot write the refresh history: " + e, e);
    }
  }
}
