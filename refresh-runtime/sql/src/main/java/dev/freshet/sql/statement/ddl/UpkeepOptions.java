package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.schedule.Durations;
import dev.freshet.schedule.InvalidDurationException;
import dev.freshet.storage.Clustering;
import dev.freshet.storage.Retention;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The table options for sort order and retention. An empty value restores the default. */
final class UpkeepOptions {
  private static final Set<String> SORT_ORDER = Set.of("sort_order", "clustering_key");
  private static final String RETENTION = "retention";
  private static final String CHANGE_RETENTION = "change_retention";

  /** A column's name, quoted or not. Hologres may add a direction, which skipping does not need. */
  private static final Pattern SORT_COLUMN =
      Pattern.compile(
          "\\G\\s*((?:\"[^\"]*\")+|[^\\s,:\"]+)\\s*(?::\\s*(?i:asc|desc)\\s*)?(?:,(?!\\s*$)|$)");

  private UpkeepOptions() {}

  static boolean has(String name) {
    return SORT_ORDER.contains(name) || RETENTION.equals(name) || CHANGE_RETENTION.equals(name);
  }

  static void set(Transaction transaction, long tableId, String name, String value) {
    if (SORT_ORDER.contains(name)) {
      Table table = transaction.current().table(tableId).orElseThrow();
      Clustering.choose(
          transaction, tableId, value.isBlank() ? null : fieldIds(table, name, value));
    } else if (RETENTION.equals(name)) {
      Retention.setForVersions(transaction, tableId, duration(name, value));
    } else {
      Retention.setForChanges(transaction, tableId, duration(name, value));
    }
  }

  private static List<Integer> fieldIds(Table table, String option, String columns) {
    if ("none".equalsIgnoreCase(columns) && table.schema().column("none").isEmpty()) {
      return List.of();
    }
    Set<Integer> fieldIds = new LinkedHashSet<>();
    Matcher next = SORT_COLUMN.matcher(columns);
    for (int end = 0; end < columns.length(); end = next.end()) {
      if (!next.find()) {
        throw new FreshetException(
            SqlState.INVALID_PARAMETER_VALUE,
            option + " takes names of columns with commas between them");
      }
      String written = next.group(1);
      String name =
          written.startsWith("\"")
              ? written.substring(1, written.length() - 1).replace("\"\"", "\"")
              : written;
      Optional<Column> column =
          table
              .schema()
              .column(name)
              .or(() -> table.schema().column(written.toLowerCase(Locale.ROOT)));
      fieldIds.add(
          column
              .orElseThrow(
                  () ->
                      new FreshetException(
                          SqlState.UNDEFINED_COLUMN,
                          String.format(
                              "%s names column \"%s\", which \"%s\" does not have",
                              option, name, table.name())))
              .fieldId());
    }
    return List.copyOf(fieldIds);
  }

  private static Duration duration(String option, String value) {
    try {
      return value.isBlank() ? null : Durations.parse(value);
    } catch (InvalidDurationException e) {
      throw new FreshetException(SqlState.INVALID_PARAMETER_VALUE, option + ": " + e.getMessage());
    }
  }
}
