package dev.freshet.sql.client;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The value of search_path: names between commas, each folded to lower case unless it is quoted.
 */
public final class SearchPath {
  private static final Pattern ITEM =
      Pattern.compile("\\G\\s*+(?:\"((?:[^\"]|\"\")*+)\"|([^\\s,\"]++))\\s*+(?:,(?!\\s*$)|$)");

  private SearchPath() {}

  /** The text for these exact names. */
  public static String format(List<String> schemas) {
    return schemas.stream()
        .map(name -> name.matches("[a-z_][a-z0-9_]*") ? name : quoted(name))
        .collect(Collectors.joining(", "));
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static List<String> parse(String text, String user) {
    List<String> schemas = new ArrayList<>();
    int end = 0;
    for (Matcher item = ITEM.matcher(text); item.find(); end = item.end()) {
      String name =
          item.group(1) == null
              ? item.group(2).toLowerCase(Locale.ROOT)
              : item.group(1).replace("\"\"", "\"");
      schemas.add("$user".equals(name) ? user : name);
    }
    if (!text.substring(end).isBlank()) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "invalid value for parameter \"search_path\": \"" + text + "\"");
    }
    return schemas;
  }
}
