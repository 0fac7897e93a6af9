package dev.freshet.connector.debezium.mysql;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.debezium.config.Configuration;
import io.debezium.relational.Tables;
import io.debezium.relational.ddl.DdlParser;
import io.debezium.relational.history.DatabaseHistory;
import io.debezium.relational.history.DatabaseHistoryListener;
import io.debezium.relational.history.HistoryRecordComparator;
import io.debezium.relational.history.TableChanges;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * Tells Debezium the tables' columns at its start. It records nothing: new statements reach the job
 * in the order of the log, and commit with its position.
 */
public final class KnownStatements implements DatabaseHistory {
  static final String SETTING = CONFIGURATION_FIELD_PREFIX_STRING + "statements";

  private String statements;

  @Override
  public void configure(
      Configuration settings,
      HistoryRecordComparator order,
      DatabaseHistoryListener listener,
      boolean useCatalogBeforeSchema) {
    statements = settings.getString(SETTING);
  }

  @Override
  public void recover(
      Map<String, ?> source, Map<String, ?> position, Tables schema, DdlParser parser) {
    try {
      for (JsonNode statement : new ObjectMapper().readTree(statements)) {
        parser.setCurrentDatabase(statement.get(0).asText());
        parser.parse(statement.get(1).asText(), schema);
      }
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void record(Map<String, ?> source, Map<String, ?> position, String database, String ddl) {}

  @Override
  public void record(
      Map<String, ?> source,
      Map<String, ?> position,
      String database,
      String schema,
      String ddl,
      TableChanges changes) {}

  @Override
  public void start() {}

  @Override
  public void stop() {}

  @Override
  public void initializeStorage() {}

  @Override
  public boolean exists() {
    return true;
  }

  @Override
  public boolean storageExists() {
    return true;
  }

  @Override
  public boolean storeOnlyCapturedTables() {
    return false;
  }

  /** Other tables' statements must not stop the job, and {@link TableStatement} watches its own. */
  @Override
  public boolean skipUnparseableDdlStatements() {
    return true;
  }
}
