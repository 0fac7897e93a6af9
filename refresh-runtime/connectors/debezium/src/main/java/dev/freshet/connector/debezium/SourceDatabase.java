package dev.freshet.connector.debezium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** What differs between databases. It holds one connection, for the job's thread. */
public interface SourceDatabase extends AutoCloseable {
  /**
   * Takes a lock that lasts as long as the connection, unless another process of the job has it.
   */
  boolean tryLock() throws SQLException;

  /** Refuses a table that is missing, or whose changes cannot be followed. */
  SourceTable describe(String spelling) throws SQLException;

  /** What {@link #beginSnapshot} leaves at the source, and how to remove it. */
  String leftovers();

  /**
   * Opens a view of one moment, from which the log can go on.
   *
   * @param tables the spellings of the tables that will be read
   */
  Snapshot beginSnapshot(List<String> tables) throws SQLException;

  /** Opens a view that changes nothing at the source, and has no position. */
  Snapshot beginPreview() throws SQLException;

  /** Frees what a snapshot that failed has made. */
  void abandonSnapshot() throws SQLException;

  /** Tells this server's log from those of its replicas. */
  String serverIdentity() throws SQLException;

  /** Refuses a position from which the log can no longer be read in full. */
  void checkHas(LogPosition position) throws SQLException;

  /**
   * Starts reading the log after a position.
   *
   * @param statements those of the snapshot, and of the log up to the position
   */
  ChangeLog openLog(LogPosition position, List<SourceTable> tables, JsonNode statements)
      throws SQLException;

  LogPosition endOfLog() throws SQLException;

  /**
   * A position up to which the log has nothing for the job after this one, which may be the same.
   */
  LogPosition skipSilence(LogPosition position) throws SQLException;

  @Override
  void close() throws SQLException;

  /** The tables at one moment. */
  interface Snapshot extends AutoCloseable {
    LogPosition position();

    /**
     * What the log's reader must know of the tables at the position: pairs of a database and DDL.
     */
    default void addStatements(List<SourceTable> tables, ArrayNode statements)
        throws SQLException {}

    /** Streams the rows, with each column as text. Closing the snapshot closes the result. */
    ResultSet read(SourceTable table) throws SQLException;

    @Override
    void close() throws SQLException;
  }

  static FreshetException positionLost(String what) {
    return new FreshetException(
        SqlState.NOT_IN_PREREQUISITE_STATE,
        what + ", so changes may have been missed: resnapshot to repair the tables");
  }
}
