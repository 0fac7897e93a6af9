package dev.freshet.sql.result;

import dev.freshet.data.type.SqlType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A column of a result. Several may have one name. */
public final class ResultColumn {
  private final String name;
  private final SqlType type;

  public ResultColumn(String name, SqlType type) {
    this.name = name;
    this.type = type;
  }

  public static List<ResultColumn> listOf(List<String> names, List<SqlType> types) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> new ResultColumn(names.get(i), types.get(i)))
        .collect(Collectors.toUnmodifiableList());
  }

  public String name() {
    return name;
  }

  public SqlType type() {
    return type;
  }
}
