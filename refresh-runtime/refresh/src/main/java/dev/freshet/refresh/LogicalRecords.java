package dev.freshet.refresh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.engine.plan.Scan;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableSchema;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Collectors;

/**
 * What a logical table keeps in the same form as a dynamic one: its plan and its history. To the
 * dynamic tables that read it, it is a base table.
 */
public final class LogicalRecords {
  /** The property that makes a table logical. */
  public static final String DEFINITION = "logical.definition";

  private LogicalRecords() {}

  public static boolean isLogical(Table table) {
    return table.properties().containsKey(DEFINITION);
  }

  /**
   * Records what the table reads, so that nobody takes that away. Refuses a cycle. The query's
   * columns are those of the table, if it is the only one that holds them.
   */
  public static void storePlan(Transaction transaction, long tableId, PlannedQuery query) {
    transaction.setSources(
        tableId, query.plan().scans().stream().map(Scan::tableId).collect(Collectors.toSet()));
    Chain.requireNoCycle(transaction.current(), tableId);
    TableSchema stored = transaction.current().table(tableId).orElseThrow().schema();
    transaction.writeBlob(tableId, PlannedQuery.BLOB, query.following(stored).toBlob());
  }

  /** Gives the figures of a run the names that the history has for them. */
  public static final class Entry {
    private final ObjectNode json = Json.object().put("rowsRead", 0);
    private final long startNanos = System.nanoTime();

    public Entry(Instant startedAt, long dataVersion) {
      json.put("startedAt", startedAt.toString()).put("dataVersion", dataVersion);
      wrote(new WriteCounts(0, 0));
    }

    public void describe(RefreshRecord.Mode mode, String reason) {
      json.put("mode", mode.toString()).put("reason", reason);
    }

    public void read(long rows) {
      json.put("rowsRead", json.get("rowsRead").asLong() + rows);
    }

    public void wrote(WriteCounts counts) {
      json.put("rowsInserted", counts.inserted()).put("rowsDeleted", counts.deleted());
    }

    /** Returns the message as far as it is kept. */
    public String fail(String message) {
      wrote(new WriteCounts(0, 0));
      return json.put("error", Failure.shorten(message)).get("error").asText();
    }

    public long elapsedMillis() {
      return Duration.ofNanos(System.nanoTime() - startNanos).toMillis();
    }

    public RefreshRecord appendTo(Warehouse warehouse, Table table) {
      json.put("durationMs", elapsedMillis()).put("error", json.path("error").textValue());
      RefreshRecord record = new RefreshRecord(table, json);
      RefreshHistory.appendOrWarn(warehouse, table, record);
      return record;
    }
  }
}
