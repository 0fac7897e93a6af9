package dev.freshet.refresh.foreign;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The kinds of foreign server, with the options that they and their tables take. */
public enum Wrapper {
  JDBC(List.of("url", "secret"), List.of("schema_name", "table_name")),
  ICEBERG(
      List.of("path", "url", "secret", "catalog_name", "location"),
      List.of("schema_name", "table_name")),
  PAIMON(List.of("path"), List.of("schema_name", "table_name")),
  FILES(List.of("path"), List.of("folder", "format"));

  final List<String> serverOptions;
  final List<String> tableOptions;

  Wrapper(List<String> serverOptions, List<String> tableOptions) {
    this.serverOptions = serverOptions;
    this.tableOptions = tableOptions;
  }

  public static Wrapper named(String name) {
    return Arrays.stream(values())
        .filter(wrapper -> wrapper.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.UNDEFINED_OBJECT,
                    "foreign-data wrapper \""
                        + name
                        + "\" does not exist: use jdbc, iceberg, paimon or files"));
  }

  /** Whether its tables tell that they have changed. */
  public boolean hasSnapshots() {
    return this != JDBC;
  }

  /** Whether they also tell what has changed. */
  public boolean hasChanges() {
    return this == ICEBERG || this == PAIMON;
  }

  /** No error repeats an option's value, which may have a password in it by mistake. */
  static void requireKnown(Map<String, String> options, List<String> known) {
    for (String key : options.keySet()) {
      if (!known.contains(key)) {
        throw invalid("unknown option \"" + key + "\": use " + String.join(", ", known));
      }
    }
  }

  static FreshetException invalid(String message) {
    return new FreshetException(SqlState.INVALID_PARAMETER_VALUE, message);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
