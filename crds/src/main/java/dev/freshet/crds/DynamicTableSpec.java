package dev.freshet.crds;

/** The wanted state of a {@link DynamicTable}. */
public final class DynamicTableSpec implements Fields {
  /** The deletion policy that keeps the table. */
  public static final String RETAIN = "Retain";

  public String warehouse;
  public String tableName;
  public String query;
  public String freshness;
  public String refreshMode;
  public String compute;
  public boolean suspend;
  public String deletionPolicy;
}
