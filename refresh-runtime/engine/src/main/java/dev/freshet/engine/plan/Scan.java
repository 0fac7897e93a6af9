package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import java.util.List;

/** Some columns of a table, maybe none. Ids bind them; the names are for people. */
public final class Scan extends Plan {
  private final long tableId;
  private final String tableName;
  private final List<Integer> fieldIds;
  private final List<String> columnNames;

  public Scan(
      long tableId,
      String tableName,
      List<Integer> fieldIds,
      List<String> columnNames,
      List<SqlType> types) {
    super(List.of(), types);
    this.tableId = tableId;
    this.tableName = tableName;
    this.fieldIds = List.copyOf(fieldIds);
    this.columnNames = List.copyOf(columnNames);
  }

  public long tableId() {
    return tableId;
  }

  public String tableName() {
    return tableName;
  }

  public List<Integer> fieldIds() {
    return fieldIds;
  }

  public List<String> columnNames() {
    return columnNames;
  }

  @Override
  public List<Scan> scans() {
    return List.of(this);
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return this;
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
