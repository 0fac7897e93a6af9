package dev.freshet.storage.expiry;

import dev.freshet.storage.TableCommit;
import dev.freshet.storage.TableCommit.Operation;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/** Goes through consecutive versions, and gathers the commits whose result is still retained. */
final class RetainedCommits {
  private final LongFunction<Instant> horizonOfTable;
  private final Map<Long, List<TableCommit>> byTable = new TreeMap<>();
  private WarehouseVersion previous = WarehouseVersion.EMPTY;

  RetainedCommits(LongFunction<Instant> horizonOfTable) {
    this.horizonOfTable = horizonOfTable;
  }

  /** Of the commits up to the oldest version, only each table's last write is known. */
  void startAt(WarehouseVersion oldest) {
    previous = oldest;
    for (Table table : oldest.tables()) {
      if (table.rowsVersion() > 0) {
        note(new TableCommit(table, table.rowsVersion(), table.rows().rowsTime(), Operation.WRITE));
      }
    }
  }

  void add(WarehouseVersion version) {
    BiConsumer<Table, Operation> noter =
        (table, operation) ->
            note(new TableCommit(table, version.number(), version.time(), operation));
    for (Table table : version.tables()) {
      Table before = previous.table(table.id()).orElse(null);
      if (before == null) {
        noter.accept(table, Operation.CREATE);
      } else if (!before.schema().equals(table.schema()) || !before.name().equals(table.name())) {
        noter.accept(table, Operation.ALTER);
      } else if (before.rowsVersion() != table.rowsVersion()) {
        noter.accept(table, Operation.WRITE);
      }
    }
    for (Table table : previous.tables()) {
      if (version.table(table.id()).isEmpty()) {
        noter.accept(table, Operation.DROP);
      }
    }
    previous = version;
  }

  private void note(TableCommit commit) {
    long id = commit.table().id();
    List<TableCommit> commits = byTable.computeIfAbsent(id, same -> new ArrayList<>());
    boolean replacesForGood = !commit.time().isAfter(horizonOfTable.apply(id));
    if (replacesForGood) {
      commits.clear();
    }
    if (!replacesForGood || commit.operation() != Operation.DROP) {
      commits.add(commit);
    }
  }

  List<TableCommit> list() {
    return byTable.values().stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparingLong(TableCommit::version))
        .collect(Collectors.toList());
  }
}
