package dev.freshet.sql.result;

import dev.freshet.data.type.SqlType;
import java.util.List;

/** What a statement takes and gives, known before it runs. */
public final class Signature {
  private final List<SqlType> parameterTypes;
  private final List<ResultColumn> columns;

  public Signature(List<SqlType> parameterTypes, List<ResultColumn> columns) {
    this.parameterTypes = List.copyOf(parameterTypes);
    this.columns = List.copyOf(columns);
  }

  public List<SqlType> parameterTypes() {
    return parameterTypes;
  }

  /** None for a statement that gives no rows. */
  public List<ResultColumn> columns() {
    return columns;
  }
}
