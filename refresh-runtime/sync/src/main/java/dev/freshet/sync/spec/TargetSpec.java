package dev.freshet.sync.spec;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** A table that a job writes. As in SQL, names are folded to lower case unless in double quotes. */
public final class TargetSpec {
  private final TableName name;
  private final List<Column> columns = new ArrayList<>();
  private final List<String> primaryKey;

  TargetSpec(SpecObject table) {
    table.allowing("target", "columns", "primaryKey");
    name = table.text("target", TargetSpec::tableName);
    for (SpecObject column : table.objects("columns")) {
      column.allowing("name", "type");
      columns.add(Column.of(identifier(column.text("name")), column.text("type", SqlType::parse)));
    }
    primaryKey =
        table.texts("primaryKey").stream()
            .map(TargetSpec::identifier)
            .collect(Collectors.toUnmodifiableList());
  }

  public TableName name() {
    return name;
  }

  /** The columns to load; or none, for those of the table or else of the source. */
  public List<Column> columns() {
    return Collections.unmodifiableList(columns);
  }

  /** The key; or none, for whatever key the table has. */
  public List<String> primaryKey() {
    return primaryKey;
  }

  private static TableName tableName(String spelling) {
    int dot = isQuoted(spelling) ? -1 : spelling.indexOf('.');
    String schema = dot < 0 ? TableName.DEFAULT_SCHEMA : identifier(spelling.substring(0, dot));
    if (!TableName.DEFAULT_SCHEMA.equals(schema)) {
      throw new FreshetException(
          SqlState.UNKNOWN_SCHEMA, "schema \"" + schema + "\" does not exist");
    }
    String name = identifier(spelling.substring(dot + 1));
    if (name.isEmpty()) {
      throw new FreshetException(SqlState.SYNTAX_ERROR, "the table's name is missing");
    }
    return TableName.of(name);
  }

  private static String identifier(String spelling) {
    if (isQuoted(spelling)) {
      return spelling.substring(1, spelling.length() - 1);
    }
    StringBuilder folded = new StringBuilder();
    // PostgreSQL folds ASCII letters only.
    spelling
        .strip()
        .chars()
        .forEach(c -> folded.append((char) (c < 128 ? Character.toLowerCase(c) : c)));
    return folded.toString();
  }

  private static boolean isQuoted(String spelling) {
    return spelling.matches("\"[^\"]+\"");
  }
}
