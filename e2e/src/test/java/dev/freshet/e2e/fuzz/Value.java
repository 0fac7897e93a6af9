package dev.freshet.e2e.fuzz;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A column, or any other expression, with its type. */
final class Value {
  final String sql;
  final Type type;

  Value(String sql, Type type) {
    this.sql = sql;
    this.type = type;
  }

  /** The columns of a generated query, which are named c1, c2 and so on. */
  static List<Value> columns(List<Type> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> new Value("c" + (i + 1), types.get(i)))
        .collect(Collectors.toList());
  }

  static List<Value> qualified(String alias, List<Value> columns) {
    return columns.stream()
        .map(column -> new Value(alias + "." + column.sql, column.type))
        .collect(Collectors.toList());
  }

  static List<Value> ofType(Type type, List<Value> values) {
    return values.stream().filter(value -> value.type == type).collect(Collectors.toList());
  }

  static List<String> texts(List<Value> values) {
    return values.stream().map(value -> value.sql).collect(Collectors.toList());
  }

  static String list(List<Value> values) {
    return String.join(", ", texts(values));
  }

  static List<Value> concat(List<Value> first, List<Value> second) {
    return Stream.concat(first.stream(), second.stream()).collect(Collectors.toList());
  }
}
