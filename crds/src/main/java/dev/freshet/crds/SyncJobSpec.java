package dev.freshet.crds;

import java.util.List;

/** The wanted state of a {@link SyncJob}. */
public final class SyncJobSpec implements Fields {
  public String warehouse;
  public Source source;
  public String jobType;
  public String conflictPolicy;
  public List<Target> tables;

  /** Where the records come from. */
  public static final class Source implements Fields {
    public Folder files;
  }

  /** A folder of files. */
  public static final class Folder implements Fields {
    public String path;
    public String format;
  }

  /** A table to load. */
  public static final class Target implements Fields {
    public String target;
    public List<TargetColumn> columns;
    public List<String> primaryKey;
  }

  /** A column to create a table with. */
  public static final class TargetColumn implements Fields {
    public String name;
    public String type;
  }
}
