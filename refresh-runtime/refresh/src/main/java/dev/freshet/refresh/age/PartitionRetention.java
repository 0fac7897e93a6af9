package dev.freshet.refresh.age;

import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;

/** Drops the old partitions of base tables. A dynamic table drops its own as it refreshes. */
public final class PartitionRetention {
  private static final String PROPERTY = "partition.retainFor";

  private PartitionRetention() {}

  public static Lifetime of(Table table) {
    return Optional.ofNullable(table.properties().get(PROPERTY))
        .map(Lifetime::parse)
        .orElse(Lifetime.FOREVER);
  }

  public static void set(Transaction transaction, Table table, Lifetime lifetime) {
    lifetime.checkFits(
        "retain_for",
        table.schema().partitionColumn().map(column -> column.type().kind()).orElse(null));
    transaction.setProperty(
        table.id(), PROPERTY, lifetime.isForever() ? null : lifetime.toString());
  }

  /** The partitions that have files, and are past the table's retention. */
  public static Set<Partition> expired(Table table, Instant now, ZoneId zone) {
    if (of(table).isForever()) {
      return Set.of();
    }
    Set<Partition> partitions = table.rows().liveFiles().partitions();
    partitions.removeIf(
        new PartitionDays(table.schema().partitioning().orElseThrow(), zone)
            .from(of(table).firstDay(now, zone)));
    return partitions;
  }

  /** Returns how many partitions it dropped. */
  public static int apply(Transaction transaction, long tableId, Instant now, ZoneId zone) {
    Set<Partition> expired =
        transaction
            .current()
            .table(tableId)
            .map(table -> expired(table, now, zone))
            .orElse(Set.of());
    if (!expired.isEmpty()) {
      transaction.replacePartitions(tableId, expired::contains).finish();
    }
    return expired.size();
  }
}
