package dev.freshet.operator.catalog;

import java.sql.Timestamp;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** A row of a system table, by column name. Two are equal if all their values are. */
abstract class Row {
  private final Map<String, Object> values;

  Row(Map<String, Object> values) {
    this.values = values;
  }

  /** The resource that manages what this row describes, as {@code Kind/name}. */
  public final Optional<String> resource() {
    return text("resource");
  }

  public final Optional<String> error() {
    return text("error");
  }

  /** Counts the definitions that it has had. */
  public final long generation() {
    return number("generation").orElse(0L);
  }

  final Optional<String> text(String column) {
    return Optional.ofNullable((String) values.get(column));
  }

  final Optional<Long> number(String column) {
    return Optional.ofNullable((Number) values.get(column)).map(Number::longValue);
  }

  final Optional<Instant> time(String column) {
    return Optional.ofNullable((Timestamp) values.get(column)).map(Timestamp::toInstant);
  }

  final boolean flag(String column) {
    return Boolean.TRUE.equals(values.get(column));
  }

  @Override
  public final boolean equals(Object other) {
    return other instanceof Row && values.equals(((Row) other).values);
  }

  @Override
  public final int hashCode() {
    return values.hashCode();
  }
}
