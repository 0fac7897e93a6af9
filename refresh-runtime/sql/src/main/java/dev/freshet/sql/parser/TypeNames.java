package dev.freshet.sql.parser;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.tree.Name;
import java.util.List;
import java.util.Map;

/** The spellings of types that only SQL text has. {@link SqlType#parse} knows the rest. */
final class TypeNames {
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "oid",
          "bigint",
          "name",
          "text",
          "int2vector",
          "smallint[]",
          "oidvector",
          "bigint[]",
          "dec",
          "numeric",
          "char varying",
          "varchar");
  private static final int REAL_BITS = 24;
  private static final int DOUBLE_BITS = 53;

  private TypeNames() {}

  /** The modifiers are the numbers in parentheses. */
  static SqlType resolve(String words, List<String> modifiers, Name place) {
    String name = SYNONYMS.getOrDefault(words, words);
    String numbers = String.join(",", modifiers);
    if ("float".equals(name)
        && numbers.matches("[1-9]\\d?")
        && Integer.parseInt(numbers) <= DOUBLE_BITS) {
      return Integer.parseInt(numbers) <= REAL_BITS ? SqlType.REAL : SqlType.DOUBLE;
    }
    if ("unknown".equals(name)) {
      throw place.error(SqlState.UNDEFINED_OBJECT, "type \"unknown\" is not supported");
    }
    boolean hasSeconds = name.startsWith("time") || "interval".equals(name);
    if (hasSeconds && numbers.matches("[0-5]")) {
      throw place.error(
          SqlState.FEATURE_NOT_SUPPORTED,
          "a precision for "
              + name
              + " is not supported: it has microseconds, which date_trunc can drop");
    }
    boolean bare = modifiers.isEmpty() || hasSeconds && "6".equals(numbers);
    try {
      return SqlType.parse(bare ? name : name + "(" + numbers + ")");
    } catch (FreshetException e) {
      throw place.place(e);
    }
  }
}
