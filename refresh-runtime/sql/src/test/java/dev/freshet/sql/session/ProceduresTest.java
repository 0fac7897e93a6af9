package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProceduresTest extends SessionFixture {
  private static final String APPLY =
      "CALL system.apply_dynamic_table($1, $2, $3, $4, 'Auto', 'Serverless', false, '{}')";
  private static final String RELEASE = "CALL system.release_resource($1, $2)";
  private static final String RESOURCE = "DynamicTable/d";
  private static final String QUERY = "-- all of them\nSELECT id FROM t;\n";
  private static final String STATE =
      "SELECT table_name, resource, suspended, generation FROM system.tables WHERE kind = 'dynamic'";

  @BeforeEach
  void applyTable() {
    sql.run(APPLY, RESOURCE, "d", QUERY, "1m");
  }

  @Test
  void applyingAgainCommitsNothing() {
    long before = version();
    sql.run(APPLY, RESOURCE, "d", QUERY, "60s");
    assertThat(version()).isEqualTo(before);
  }

  @Test
  void onlyANewQueryIsANewGeneration() {
    sql.run(APPLY, RESOURCE, "Renamed table", QUERY, "2m");
    assertThat(sql.run(STATE)).isEqualTo("Renamed table|DynamicTable/d|f|1");
    sql.run(APPLY, RESOURCE, "d", "SELECT n FROM t", "2m");
    assertThat(sql.run(STATE)).isEqualTo("d|DynamicTable/d|f|2");
  }

  @Test
  void errorsArePlacedInTheQuery() {
    assertThat(sql.error(APPLY, RESOURCE, "d", "SELECT id\nFROM nowhere", "1m"))
        .contains("42P01", "line 2, column 6");
    assertThat(sql.error(APPLY, RESOURCE, "d", "SELECT 1 AS a; DROP TABLE t", "1m"))
        .startsWith("42601");
    assertThat(sql.error(APPLY, RESOURCE, "d", QUERY, "soon")).contains("22023", "freshness");
    assertThat(sql.error(APPLY, "DynamicTable/rival", "d", QUERY, "1m"))
        .contains("42P07", RESOURCE);
    assertThat(sql.error(APPLY, "DynamicTable/t", "t", "SELECT 1 AS a", "1m")).startsWith("42P07");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"DROP DYNAMIC TABLE d", "ALTER DYNAMIC TABLE d SUSPEND", "DROP TABLE t CASCADE"})
  void sqlCannotReachAManagedTable(String statement) {
    assertThat(sql.error(statement)).contains("55000", RESOURCE);
  }

  @Test
  void aRetainedTableIsSuspendedAndCanBeAdopted() {
    sql.run(RELEASE, RESOURCE, "Retain");
    assertThat(sql.run(STATE)).isEqualTo("d|null|t|1");
    sql.run(APPLY, RESOURCE, "d", QUERY, "1m");
    assertThat(sql.run(STATE)).isEqualTo("d|DynamicTable/d|f|1");
  }

  @Test
  void cascadeDropsOnlyWhatNoOtherResourceManages() {
    sql.run(APPLY, "DynamicTable/e", "e", "SELECT id FROM d", "1m");
    assertThat(sql.error(RELEASE, RESOURCE, "Drop")).contains("2BP01", "\"e\"");
    assertThat(sql.error(RELEASE, RESOURCE, "Cascade")).contains("DynamicTable/e");
    sql.run(RELEASE, "DynamicTable/e", "Retain");
    sql.run(RELEASE, RESOURCE, "Cascade");
    assertThat(sql.run(STATE)).isEmpty();
    assertThat(sql.run(RELEASE, RESOURCE, "Drop")).isEqualTo("CALL");
  }

  @Test
  void aSyncJobManagesItsTargets() {
    String spec =
        "{'source': {'files': {'path': 'in', 'format': 'Csv'}}, 'tables': [{'target': 'u', 'columns': [{'name': 'a', 'type': 'int'}]}]}"
            .replace('\'', '"');
    String apply = "CALL system.apply_sync_job('SyncJob/j', 'j', $1)";
    sql.run(apply, spec);
    long before = version();
    sql.run(apply, spec);
    assertThat(version()).isEqualTo(before);
    assertThat(sql.run("SELECT name, generation, loaded_generation, targets FROM system.sync_jobs"))
        .isEqualTo("j|1|0|u");
    assertThat(sql.error("DROP TABLE u")).contains("SyncJob/j");
    sql.run(RELEASE, "SyncJob/j", "Retain");
    assertThat(sql.run("DROP TABLE u")).isEqualTo("DROP TABLE");
  }
}
