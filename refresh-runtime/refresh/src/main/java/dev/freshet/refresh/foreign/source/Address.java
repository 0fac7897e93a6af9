package dev.freshet.refresh.foreign.source;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.foreign.jdbc.Login;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Where a foreign table is, what it is declared to hold, and the means to get there. */
public final class Address {
  private final Map<String, String> options;
  private final List<String> columnNames;
  private final Function<String, Path> paths;
  private final Supplier<Login> database;

  public Address(
      Map<String, String> options,
      List<String> columnNames,
      Function<String, Path> paths,
      Supplier<Login> database) {
    this.options = Map.copyOf(options);
    this.columnNames = List.copyOf(columnNames);
    this.paths = paths;
    this.database = database;
  }

  /** An option of the table, or of its server. */
  public Optional<String> option(String name) {
    return Optional.ofNullable(options.get(name));
  }

  public String schemaName() {
    return options.get("schema_name");
  }

  public String tableName() {
    return options.get("table_name");
  }

  /** All that are declared, of which a request may need only some. */
  public List<String> columnNames() {
    return columnNames;
  }

  /** The server's folder, or something in it, as a user would name it. */
  public String place(String... names) {
    return Path.of(options.get("path"), names).toString();
  }

  /** The real path of an existing place, if this process may read it. Open no file otherwise. */
  public Path resolve(String place) {
    return paths.apply(place);
  }

  /** A new session in the server's database, which the caller closes. */
  public Connection connect() throws SQLException {
    return database.get().connect();
  }

  /** The position of a name as it is spelled, or else of the only one like it in another case. */
  public static OptionalInt find(List<String> names, String column) {
    if (names.contains(column)) {
      return OptionalInt.of(names.indexOf(column));
    }
    int[] alike =
        IntStream.range(0, names.size())
            .filter(i -> names.get(i).equalsIgnoreCase(column))
            .toArray();
    if (alike.length > 1) {
      throw new FreshetException(
          SqlState.AMBIGUOUS_COLUMN, "several columns of the source could be \"" + column + "\"");
    }
    return Arrays.stream(alike).findFirst();
  }

  public static int require(List<String> names, String column) {
    return find(names, column).orElseThrow(() -> missingColumn(names, column));
  }

  public static FreshetException missingColumn(List<String> names, String column) {
    return new FreshetException(
        SqlState.UNDEFINED_COLUMN,
        "the source has no column \"" + column + "\", only " + String.join(", ", names));
  }
}
