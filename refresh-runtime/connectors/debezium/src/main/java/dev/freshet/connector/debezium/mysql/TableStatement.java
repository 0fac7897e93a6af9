package dev.freshet.connector.debezium.mysql;

import dev.freshet.connector.debezium.SourceTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a statement in the binlog does to a table. Debezium's parser cannot be asked: it fails on
 * some statements, and takes no note of a TRUNCATE or of a dropped partition.
 */
final class TableStatement {
  private static final String WORD = "`(?:[^`]|``)++`|\"[^\"]++\"|[\\w$\\x{80}-\\x{ffff}]++";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)/\\*M?!\\d*+|/\\*.*?\\*/|(?:#|--\\s)[^\\n]*+|'(?:[^'\\\\]++|\\\\.)*+'"
              + "|("
              + WORD
              + ")(?:\\s*+\\.\\s*+("
              + WORD
              + "))?");

  private static final Set<String> FILLERS =
      Set.of("online", "ignore", "or", "replace", "table", "tables", "if", "not", "exists");

  private final String database;
  /** Each word in lower case, with the name before its dot or else null. */
  private final List<String[]> words = new ArrayList<>();

  private final Set<String> keywords = new HashSet<>();

  private final boolean ignoresCase;

  /** Whether the case of a table's name matters is a setting of the server. */
  TableStatement(String database, String sql, boolean ignoresCase) {
    this.ignoresCase = ignoresCase;
    this.database = database;
    for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
      if (token.group(2) != null) {
        words.add(new String[] {unquoted(token.group(1)), unquoted(token.group(2))});
      } else if (token.group(1) != null) {
        words.add(new String[] {null, unquoted(token.group(1))});
        keywords.add(token.group(1).toLowerCase(Locale.ROOT));
      }
    }
  }

  boolean truncates(SourceTable table) {
    return verb().equals("truncate") && names(subject(), table);
  }

  boolean changes(SourceTable table) {
    if (verb().equals("drop")
        && words.size() > 2
        && words.get(1)[1].matches("(?i)database|schema")) {
      return words.get(words.size() - 1)[1].equals(table.schema());
    }
    boolean isOfTables =
        IntStream.range(1, subject()).anyMatch(word -> words.get(word)[1].matches("(?i)tables?"));
    boolean takesOthers = verb().matches("drop|rename") || verb().equals("alter") && !keepsRows();
    return isOfTables
        && verb().matches("alter|create|drop|rename")
        && !(verb().equals("create") && keywords.contains("exists"))
        && IntStream.range(subject(), takesOthers ? words.size() : subject() + 1)
            .anyMatch(word -> names(word, table));
  }

  /** Whether it only changes columns or indexes, which the catalog then shows. */
  boolean keepsRows() {
    return verb().equals("alter")
        && Collections.disjoint(keywords, Set.of("partition", "ignore", "tablespace"))
        && (!keywords.contains("rename")
            || keywords.contains("column")
            || keywords.contains("index"));
  }

  private String verb() {
    return words.isEmpty() ? "" : words.get(0)[1].toLowerCase(Locale.ROOT);
  }

  /** The first word after the verb that is no part of the syntax. */
  private int subject() {
    int word = 1;
    while (word < words.size() - 1
        && words.get(word)[0] == null
        && FILLERS.contains(words.get(word)[1].toLowerCase(Locale.ROOT))) {
      word++;
    }
    return word;
  }

  private boolean names(int word, SourceTable table) {
    return word < words.size()
        && isSameName(words.get(word)[1], table.name())
        && isSameName(Objects.requireNonNullElse(words.get(word)[0], database), table.schema());
  }

  private boolean isSameName(String written, String stored) {
    return ignoresCase ? written.equalsIgnoreCase(stored) : written.equals(stored);
  }

  private static String unquoted(String word) {
    return word.matches("(?s)[`\"].*")
        ? word.substring(1, word.length() - 1).replace("``", "`")
        : word;
  }
}
