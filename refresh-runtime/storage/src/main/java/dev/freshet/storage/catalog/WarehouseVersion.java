package dev.freshet.storage.catalog;

import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Everything in a warehouse after one commit. */
public final class WarehouseVersion {
  /** A new warehouse. */
  public static final WarehouseVersion EMPTY =
      new WarehouseVersion(0, Instant.EPOCH, 0, Map.of(), Map.of());

  private final long number;
  private final Instant time;
  private final long lastTableId;
  private final Map<Long, Table> tablesById;
  private final Map<TableName, Table> tablesByName = new HashMap<>();
  private final Map<String, String> properties;

  public WarehouseVersion(
      long number,
      Instant time,
      long lastTableId,
      Map<Long, Table> tablesById,
      Map<String, String> properties) {
    this.number = number;
    this.time = time;
    this.lastTableId = lastTableId;
    this.tablesById = Collections.unmodifiableMap(new TreeMap<>(tablesById));
    this.properties = Map.copyOf(properties);
    for (Table table : tablesById.values()) {
      tablesByName.put(table.name(), table);
    }
  }

  /** Counts commits, from 0 for a new warehouse. */
  public long number() {
    return number;
  }

  /** When it was committed, in whole milliseconds; always later than the version before. */
  public Instant time() {
    return time;
  }

  /** The time of a version that follows this one now, whatever the clock says. */
  public Instant nextTime(Clock clock) {
    return Instant.ofEpochMilli(Math.max(clock.millis(), time.toEpochMilli() + 1));
  }

  /** The highest id that any table has had. */
  public long lastTableId() {
    return lastTableId;
  }

  /** Every table, in the order of their ids. */
  public Collection<Table> tables() {
    return tablesById.values();
  }

  public Map<Long, Table> tablesById() {
    return tablesById;
  }

  public Optional<Table> table(long id) {
    return Optional.ofNullable(tablesById.get(id));
  }

  public Optional<Table> table(TableName name) {
    return Optional.ofNullable(tablesByName.get(name));
  }

  /** The tables that name this one among their sources. */
  public List<Table> dependantsOf(long tableId) {
    return tables().stream()
        .filter(table -> table.sourceIds().contains(tableId))
        .collect(Collectors.toList());
  }

  /** Values that belong to no table, which storage keeps but does not interpret. */
  public Map<String, String> properties() {
    return properties;
  }
}
