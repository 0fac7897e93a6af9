package dev.freshet.sql.planner;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Plan;
import java.util.List;
import java.util.Optional;

/** The plans of an INSERT. All but the first read {@link QueryPlanner#SUPPLIED_ROWS}. */
public final class PlannedInsert {
  private final List<Literal> partitions;
  private final PlannedQuery rows;
  private final PlannedQuery conflicts;
  private final PlannedQuery returning;

  PlannedInsert(
      List<Literal> partitions, PlannedQuery rows, PlannedQuery conflicts, PlannedQuery returning) {
    this.partitions = partitions;
    this.rows = rows;
    this.conflicts = conflicts;
    this.returning = returning;
  }

  /** The values of the partitions that the statement names. */
  public List<Literal> partitions() {
    return partitions;
  }

  /** The proposed rows, with all of the table's columns in its order and its types. */
  public Plan rows() {
    return rows.plan();
  }

  /** For DO UPDATE: from stored rows beside proposed ones, to old rows beside new ones. */
  public Optional<Plan> conflicts() {
    return Optional.ofNullable(conflicts).map(PlannedQuery::plan);
  }

  /** From the rows that were written to those that are returned. */
  public Optional<PlannedQuery> returning() {
    return Optional.ofNullable(returning);
  }

  /** Each plan knows what those before it have inferred. */
  public List<SqlType> parameterTypes() {
    return returning().orElse(conflicts == null ? rows : conflicts).parameterTypes();
  }
}
