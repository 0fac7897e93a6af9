package dev.freshet.storage;

import dev.freshet.storage.catalog.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The columns by which the rows of a table's new files are sorted, so that a query on them can skip
 * most row groups. It says nothing of the order in which a query gives rows.
 */
public final class Clustering {
  private static final String CHOSEN = "sortOrder";
  private static final String INFERRED = "sortOrder.inferred";

  private Clustering() {}

  /** The positions of those columns; none if the table's files are not sorted. */
  public static List<Integer> of(Table table) {
    String fieldIds = table.properties().getOrDefault(CHOSEN, table.properties().get(INFERRED));
    if (fieldIds == null || fieldIds.isEmpty()) {
      return List.of();
    }
    return Arrays.stream(fieldIds.split(","))
        .map(fieldId -> table.schema().indexOf(Integer.parseInt(fieldId)))
        .filter(position -> position >= 0)
        .collect(Collectors.toList());
  }

  /** Sets the order: no columns for none, or null for the inferred one. */
  public static void choose(Transaction transaction, long tableId, List<Integer> fieldIds) {
    transaction.setProperty(tableId, CHOSEN, fieldIds == null ? null : text(fieldIds));
  }

  /** Sets the order that holds unless one is chosen. */
  public static void infer(Transaction transaction, long tableId, List<Integer> fieldIds) {
    transaction.setProperty(tableId, INFERRED, fieldIds.isEmpty() ? null : text(fieldIds));
  }

  private static String text(List<Integer> fieldIds) {
    return fieldIds.stream().map(String::valueOf).collect(Collectors.joining(","));
  }
}
