package dev.freshet.sql.system;

import dev.freshet.storage.TableCommit;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The system table that lists retained versions. */
final class VersionTables {
  private VersionTables() {}

  static SystemTable<TableCommit> versions() {
    return new SystemTable<>(-20, "versions", VersionTables::commitsBefore)
        .text("table_name", commit -> commit.table().name())
        .bigint("table_id", commit -> commit.table().id())
        .bigint("version", TableCommit::version)
        .time("committed_at", TableCommit::time)
        .text("operation", commit -> commit.operation().name().toLowerCase(Locale.ROOT))
        .bigint("row_count", commit -> commit.table().rowCount())
        .bigint("rows_inserted", commit -> commit.counts().map(WriteCounts::inserted).orElse(null))
        .bigint("rows_deleted", commit -> commit.counts().map(WriteCounts::deleted).orElse(null));
  }

  /** A transaction's version is numbered as the one that it would commit. */
  private static List<TableCommit> commitsBefore(Warehouse warehouse, WarehouseVersion version) {
    try (Transaction reader = warehouse.begin()) {
      return reader.past().commits().stream()
          .filter(commit -> commit.version() < version.number() && commit.table().storesRows())
          .collect(Collectors.toList());
    }
  }
}
