package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.TimeZones;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.refresh.age.Lifetime;
import dev.freshet.refresh.age.PartitionRetention;
import dev.freshet.sql.parser.statement.Option;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.ChildTable;
import dev.freshet.sql.table.DynamicOptions;
import dev.freshet.sql.table.WarehouseZone;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The properties of a table's storage, from WITH, ALTER ... SET or {@code set_table_property}. */
public final class TableOptions {
  /** Hologres's, which a dynamic table takes too. Any other is more likely a misspelt setting. */
  private static final Set<String> WITHOUT_EFFECT =
      Set.of(
          "binlog_level",
          "binlog_ttl",
          "bitmap_columns",
          "dictionary_encoding_columns",
          "distribution_key",
          "event_time_column",
          "orientation",
          "partition_key_time_format",
          "segment_key",
          "shard_count",
          "storage_format",
          "storage_mode",
          "table_group",
          "time_to_live_in_seconds");

  private TableOptions() {}

  /** Those of a dynamic table's options that belong here. */
  static List<Option> ofStorage(List<Option> options) {
    return options.stream().filter(TableOptions::isOfStorage).collect(Collectors.toList());
  }

  /** The rest of a dynamic table's options. */
  static List<Option> ofRefreshes(List<Option> options) {
    return options.stream().filter(option -> !isOfStorage(option)).collect(Collectors.toList());
  }

  private static boolean isOfStorage(Option option) {
    return WITHOUT_EFFECT.contains(option.name().text()) || UpkeepOptions.has(option.name().text());
  }

  static void apply(StatementContext context, Table table, List<Option> options) {
    for (Option option : options) {
      Name name = option.name();
      name.placing(() -> set(context, table.id(), name.text(), String.join(",", option.values())));
    }
  }

  public static void ignoreOnChild(StatementContext context, ChildTable child, String name) {
    context.notice(
        String.format(
            "table property \"%s\" is ignored: \"%s\" only names a partition of \"%s\"",
            name, child.name(), child.parent().name()));
  }

  private static void setAging(StatementContext context, long tableId, String name, String value) {
    Transaction transaction = context.transaction();
    Table table = transaction.current().table(tableId).orElseThrow();
    if (Definition.isDynamic(table)) {
      Ownership.requireUnmanaged(transaction.current(), table);
      DynamicTables.configure(
          transaction, table, DynamicOptions.apply(Definition.of(table).settings(), name, value));
    } else if (name.equals(DynamicOptions.RETAIN_FOR)) {
      PartitionRetention.set(transaction, table, Lifetime.parse(value));
      PartitionRetention.apply(
          transaction,
          tableId,
          context.evaluation().now(),
          TimeZones.parse(WarehouseZone.of(transaction.current())));
    } else {
      throw new FreshetException(SqlState.WRONG_OBJECT_TYPE, name + " is only for dynamic tables");
    }
  }

  public static void set(StatementContext context, long tableId, String name, String value) {
    if (UpkeepOptions.has(name)) {
      UpkeepOptions.set(context.transaction(), tableId, name, value);
    } else if (DynamicOptions.OF_AGING.contains(DynamicOptions.ownName(name))) {
      setAging(context, tableId, DynamicOptions.ownName(name), value);
    } else {
      context.notice("table property \"" + name + "\" has no meaning here, and is ignored");
    }
  }
}
