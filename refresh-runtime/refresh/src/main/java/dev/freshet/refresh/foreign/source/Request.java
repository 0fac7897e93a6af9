package dev.freshet.refresh.foreign.source;

import dev.freshet.data.type.SqlType;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The columns that a scan wants, and a condition outside which it has no use for a row. */
public final class Request {
  private final List<String> names;
  private final List<SqlType> types;
  private final ZoneId zone;
  private final Optional<Condition> condition;

  public Request(
      List<String> names, List<SqlType> types, ZoneId zone, Optional<Condition> condition) {
    this.names = List.copyOf(names);
    this.types = List.copyOf(types);
    this.zone = zone;
    this.condition = condition;
  }

  public List<String> names() {
    return names;
  }

  public List<SqlType> types() {
    return types;
  }

  /** That of the times which name none, where a timestamptz is wanted. */
  public ZoneId zone() {
    return zone;
  }

  /** As much of the condition as follows from the comparisons that a source can make. */
  public Optional<Condition> condition(Predicate<Condition> canCompare) {
    return condition.flatMap(whole -> whole.weakenedTo(canCompare));
  }
}
