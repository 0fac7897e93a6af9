package dev.freshet.sql.statement.ddl;

import dev.freshet.sql.parser.statement.Option;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.StatementContext;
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

  public static void set(StatementContext context, long tableId, String name, String value) {
    if (UpkeepOptions.has(name)) {
      UpkeepOptions.set(context.transaction(), tableId, name, value);
    } else {
      context.notice("table property \"" + name + "\" has no meaning here, and is ignored");
    }
  }
}
