package dev.freshet.sql.statement;

import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.tree.Name;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Checks a statement's list of columns, and places any error at the name that is at fault. */
public final class ColumnNames {
  private ColumnNames() {}

  public static List<String> distinct(List<Name> names) {
    Set<String> seen = new LinkedHashSet<>();
    for (Name name : names) {
      if (!seen.add(name.text())) {
        throw name.error(
            SqlState.DUPLICATE_COLUMN, "column \"" + name.text() + "\" specified more than once");
      }
    }
    return List.copyOf(seen);
  }

  /** Where each name is among the columns. */
  public static int[] positions(List<Name> names, List<String> columns) {
    distinct(names);
    for (Name name : names) {
      if (!columns.contains(name.text())) {
        throw name.error(
            SqlState.UNDEFINED_COLUMN, "column \"" + name.text() + "\" does not exist");
      }
    }
    return names.stream().mapToInt(name -> columns.indexOf(name.text())).toArray();
  }

  /** As {@link #positions}, but no names stand for all of the columns. */
  public static int[] positionsOrAll(List<Name> names, List<String> columns) {
    return names.isEmpty()
        ? IntStream.range(0, columns.size()).toArray()
        : positions(names, columns);
  }
}
