package dev.freshet.crds;

/** The wanted state of a {@link DynamicTable}. */
public final class DynamicTableSpec implements Fields {
  public String warehouse;
  public String tableName;
  public String query;
  public String freshness;
  public String refreshMode;
  public String compute;
  public boolean suspend;
  public String deletionPolicy;
}
