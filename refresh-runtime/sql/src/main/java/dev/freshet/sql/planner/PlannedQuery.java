package dev.freshet.sql.planner;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.plan.Plan;
import java.util.List;

/** A plan, with what a client is told about it. No column or parameter has the type unknown. */
public final class PlannedQuery {
  private final Plan plan;
  private final List<String> columnNames;
  private final List<SqlType> parameterTypes;

  public PlannedQuery(Plan plan, List<String> columnNames, List<SqlType> parameterTypes) {
    this.plan = plan;
    this.columnNames = List.copyOf(columnNames);
    this.parameterTypes = List.copyOf(parameterTypes);
  }

  /** Only its types mean anything if the statement has parameters that were not bound. */
  public Plan plan() {
    return plan;
  }

  /** One for each column of the plan; they may repeat. */
  public List<String> columnNames() {
    return columnNames;
  }

  public List<SqlType> parameterTypes() {
    return parameterTypes;
  }
}
