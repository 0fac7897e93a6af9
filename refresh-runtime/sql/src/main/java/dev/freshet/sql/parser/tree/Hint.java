package dev.freshet.sql.parser.tree;

import java.util.List;
import java.util.Map;

/** A hint of a lookup join. Its name is in lower case, and its options are as they were written. */
public final class Hint {
  private final Name name;
  private final List<Map.Entry<Name, Name>> options;

  public Hint(Name name, List<Map.Entry<Name, Name>> options) {
    this.name = name;
    this.options = List.copyOf(options);
  }

  public Name name() {
    return name;
  }

  /** Each key with its value. */
  public List<Map.Entry<Name, Name>> options() {
    return options;
  }
}
