package dev.freshet.storage.access;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What can be granted. The letters and their order are PostgreSQL's, and are stored. */
public enum Privilege {
  INSERT('a'),
  SELECT('r'),
  UPDATE('w'),
  DELETE('d'),
  TRUNCATE('D'),
  USAGE('U'),
  CREATE('C'),
  CONNECT('c');

  public static final Set<Privilege> OF_TABLES = Set.of(INSERT, SELECT, UPDATE, DELETE, TRUNCATE);
  public static final Set<Privilege> TO_REPLACE_ROWS = Set.of(INSERT, DELETE);
  public static final Set<Privilege> OF_SCHEMAS = Set.of(USAGE, CREATE);
  public static final Set<Privilege> OF_DATABASE = Set.of(CREATE, CONNECT);

  private final char letter;

  Privilege(char letter) {
    this.letter = letter;
  }

  /** Reads a name in any letter case. ALL stands for all that apply; any other is refused. */
  public static Set<Privilege> parse(String name, Set<Privilege> applicable) {
    String upper = name.strip().toUpperCase(Locale.ROOT);
    if ("ALL".equals(upper)) {
      return applicable;
    }
    return applicable.stream()
        .filter(privilege -> privilege.name().equals(upper))
        .findAny()
        .map(Set::of)
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.INVALID_GRANT,
                    "invalid privilege type "
                        + upper
                        + ": use ALL, or any of "
                        + new TreeSet<>(applicable)));
  }

  public static String letters(Set<Privilege> privileges) {
    return privileges.stream()
        .sorted()
        .map(privilege -> String.valueOf(privilege.letter))
        .collect(Collectors.joining());
  }

  static Set<Privilege> ofLetters(String letters) {
    return Arrays.stream(values())
        .filter(privilege -> letters.indexOf(privilege.letter) >= 0)
        .collect(Collectors.toUnmodifiableSet());
  }
}
