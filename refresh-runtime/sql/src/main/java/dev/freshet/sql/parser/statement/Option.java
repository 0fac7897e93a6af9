package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import java.util.List;
import java.util.Optional;

/** An option of COPY or of a dynamic table. */
public final class Option {
  private final Name name;
  private final List<String> values;

  public Option(Name name, List<String> values) {
    this.name = name;
    this.values = List.copyOf(values);
  }

  public Name name() {
    return name;
  }

  /** None for a bare name; several for a list of columns. Unquoted words are in lower case. */
  public List<String> values() {
    return values;
  }

  /** The first value, if there is one. */
  public Optional<String> value() {
    return values.stream().findFirst();
  }
}
