package dev.freshet.sync.spec;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.TableName;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As in SQL, names are folded to lower case unless they are in double quotes. */
final class Identifiers {
  private static final Pattern QUALIFIED = Pattern.compile("(?s)(?:(\"[^\"]+\"|[^.\"]*)\\.)?(.*)");

  private Identifiers() {}

  static TableName table(String spelling) {
    Matcher parts = QUALIFIED.matcher(spelling);
    parts.matches();
    String schema = parts.group(1) == null ? TableName.DEFAULT_SCHEMA : column(parts.group(1));
    String name = column(parts.group(2));
    if (schema.isEmpty() || name.isEmpty()) {
      throw new FreshetException(SqlState.SYNTAX_ERROR, "a part of the table's name is missing");
    }
    if (schema.equals("system")) {
      throw new FreshetException(
          SqlState.INSUFFICIENT_PRIVILEGE, "schema \"system\" cannot be written");
    }
    return new TableName(schema, name);
  }

  static String column(String spelling) {
    if (spelling.matches("\"[^\"]+\"")) {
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
}
