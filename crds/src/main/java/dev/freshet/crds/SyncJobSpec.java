package dev.freshet.crds;

import java.util.List;

/** The wanted state of a {@link SyncJob}. */
public final class SyncJobSpec implements Fields {
  public String warehouse;
  public PodSettings pod;
  public Source source;
  public BadRecords onBadRecord;
  public String jobType;
  public String conflictPolicy;
  public List<Target> tables;

  /** Where the records come from. */
  public static final class Source implements Fields {
    public Folder files;
    public Kafka kafka;
    public Database postgres;
    public Database mysql;
  }

  /** A folder of files. */
  public static final class Folder implements Fields {
    public String path;
    public String format;
    public String timeZone;
  }

  /** What every source on the network has. */
  public abstract static class Server implements Fields {
    public SecretReference secretRef;
    public String tls;
    public String timeZone;
  }

  /** A Kafka cluster. */
  public static final class Kafka extends Server {
    public String bootstrapServers;
    public String format;
    public String startFrom;
  }

  /** A database of PostgreSQL or MySQL. */
  public static final class Database extends Server {
    public String host;
    public int port;
    public String database;
  }

  /** What becomes of a record that cannot be written. */
  public static final class BadRecords implements Fields {
    public String deadLetterTable;
  }

  /** A table to write. */
  public static final class Target implements Fields {
    public String target;
    public String source;
    public String sourceTable;
    public List<TargetColumn> columns;
    public List<String> primaryKey;
    public String filter;
    public List<Mapping> fieldMapping;
    public TimePartitioning timePartition;
  }

  /** A column to create a table with. */
  public static final class TargetColumn implements Fields {
    public String name;
    public String type;
  }

  /** What fills one column. */
  public static final class Mapping implements Fields {
    public String source;
    public String expression;
    public String target;
  }

  /** How a time in each record fills the partition column. */
  public static final class TimePartitioning implements Fields {
    public String column;
    public String sourceField;
    public String pattern;
  }
}
