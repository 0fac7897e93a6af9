package dev.freshet.crds;

/** The part of a spec that every {@link TableResource} has. */
public abstract class TableSpec implements Fields {
  public String warehouse;
  public String tableName;
  public String query;
  public String compute;
  public boolean suspend;
  public String deletionPolicy;
  public PodSettings pod;
}
