package dev.freshet.cli.report;

import dev.freshet.cli.console.TextTable;

/** Runs queries on a warehouse. */
public interface Queries {
  /** The refreshes of the table that the parameter names. */
  String HISTORY =
      "SELECT started_at, mode, reason, duration_ms, rows_read, rows_inserted, rows_deleted, error"
          + " FROM system.refresh_history WHERE table_name = $1 ORDER BY started_at";

  /** The parameters are text, and each is used once, in order. */
  TextTable query(String sql, String... parameters);
}
