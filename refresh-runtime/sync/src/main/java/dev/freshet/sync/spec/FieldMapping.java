package dev.freshet.sync.spec;

import java.util.Optional;
import java.util.function.Function;

/** What fills one column: a field of the source, or an expression over its fields. */
public final class FieldMapping {
  private final String source;
  private final String expression;
  private final String place;

  FieldMapping(SpecObject mapping) {
    mapping.allowing("source", "expression", "target");
    if (mapping.has("source") == mapping.has("expression")) {
      throw mapping.invalid("must have either a source or an expression");
    }
    source = mapping.optional("source", Function.identity()).orElse(null);
    expression = mapping.optional("expression", Function.identity()).orElse(null);
    place = mapping.placeOf(source == null ? "expression" : "source");
  }

  public Optional<String> source() {
    return Optional.ofNullable(source);
  }

  public Optional<String> expression() {
    return Optional.ofNullable(expression);
  }

  /** Where it is in the spec. */
  public String place() {
    return place;
  }
}
