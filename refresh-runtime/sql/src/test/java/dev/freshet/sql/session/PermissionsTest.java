package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.sql.client.FileAccess;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The session {@code other} is ann's. */
class PermissionsTest extends SessionFixture {
  private static final String DENIED = "42501";
  private static final String DYNAMIC =
      "CREATE DYNAMIC TABLE d WITH (freshness = '1m') AS SELECT sum(n) AS total FROM t";

  @BeforeEach
  void logIn() {
    sql.run("CREATE USER ann; CREATE ROLE readers");
    other.close();
    other = new TestSession(database, FileAccess.relativeTo(folder), "ann");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT | SELECT count(*) FROM t",
        "SELECT | COPY t TO STDOUT",
        "SELECT | EXPLAIN SELECT n FROM t",
        "SELECT | SELECT * FROM t FOR VERSION AS OF 2",
        "INSERT | INSERT INTO t VALUES (3, 30)",
        "INSERT | COPY t FROM STDIN",
        "INSERT, SELECT | INSERT INTO t SELECT id + 5, n FROM t",
        "INSERT, SELECT | INSERT INTO t VALUES (3, 30) RETURNING id",
        "INSERT, SELECT, UPDATE | INSERT INTO t VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = 2",
        "INSERT, DELETE | INSERT OVERWRITE t VALUES (3, 30)",
        "INSERT, DELETE | CALL rollback_to_version($$t$$, 1)",
        "UPDATE | UPDATE t SET n = 0",
        "UPDATE, SELECT | UPDATE t SET n = n + 1",
        "UPDATE, SELECT | UPDATE t SET n = 0 WHERE n = 10",
        "DELETE | DELETE FROM t",
        "DELETE, SELECT | DELETE FROM t RETURNING n",
        "TRUNCATE | TRUNCATE t"
      })
  void aStatementNeedsExactlyThesePrivileges(String privileges, String statement) {
    for (String missing : privileges.split(", ")) {
      sql.run("GRANT ALL ON t TO ann; REVOKE " + missing + " ON t FROM ann");
      assertThat(other.error(statement)).startsWith(DENIED);
    }
    sql.run("REVOKE ALL PRIVILEGES ON TABLE t FROM ann; GRANT " + privileges + " ON t TO ann");
    assertThat(other.run(statement)).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DROP TABLE t",
        "ALTER TABLE t ADD x int",
        "ALTER TABLE t RENAME TO u",
        "ALTER TABLE t OWNER TO ann",
        "COMMENT ON TABLE t IS 'x'",
        "COMMENT ON SCHEMA public IS 'x'",
        "GRANT SELECT ON t TO readers",
        "GRANT SELECT ON ALL TABLES IN SCHEMA public TO readers",
        "GRANT CREATE ON SCHEMA public TO ann",
        "GRANT readers TO ann",
        "CREATE TABLE u (a int)",
        "CREATE TABLE u AS SELECT 1",
        "CREATE VIEW v AS SELECT 1",
        "CREATE SCHEMA s",
        "DROP SCHEMA public CASCADE",
        "CREATE USER bob",
        "ALTER USER ann SUPERUSER",
        "ALTER ROLE readers PASSWORD 'x'",
        "DROP ROLE readers",
        "REASSIGN OWNED BY admin TO ann",
        "ALTER DEFAULT PRIVILEGES FOR ROLE admin GRANT SELECT ON TABLES TO ann",
        "SET ROLE admin",
        "SET SESSION AUTHORIZATION admin",
        "COPY t FROM 'rows.csv'",
        "COPY t TO 'rows.csv'",
        "CALL compact('t')",
        "CALL system.release_resource('DynamicTable/d', 'drop')",
        "CALL system.apply_access('Warehouse/main', '{}')"
      })
  void noGrantOnATableAllows(String statement) {
    sql.run("GRANT ALL ON t TO ann");
    assertThat(other.error(statement)).startsWith(DENIED);
    assertThat(other.run("SELECT current_user")).isEqualTo("ann");
  }

  @Test
  void aDynamicTableIsReadRefreshedAlteredAndDroppedByItsOwnRules() {
    sql.run(DYNAMIC + "; REFRESH DYNAMIC TABLE d; GRANT SELECT ON d TO ann");
    assertThat(other.run("SELECT total FROM d")).isEqualTo("30");
    assertThat(other.error("REFRESH DYNAMIC TABLE d")).startsWith(DENIED);

    sql.run("GRANT UPDATE ON d TO ann; DELETE FROM t WHERE id = 1");
    assertThat(other.run("REFRESH DYNAMIC TABLE d; SELECT total FROM d")).isEqualTo("20");

    String alter = "ALTER DYNAMIC TABLE d SET (freshness = '2m')";
    assertThat(other.error(alter)).startsWith("42501 permission denied for schema public");
    sql.run("GRANT CREATE ON SCHEMA public TO ann");
    assertThat(other.error(alter)).startsWith("42501 permission denied for table t");
    assertThat(other.error(DYNAMIC.replace(" d ", " e ")))
        .startsWith("42501 permission denied for table t");
    sql.run("GRANT SELECT ON t TO ann");
    other.run(alter);

    assertThat(other.error("DROP DYNAMIC TABLE d")).startsWith("42501 must be owner");
    sql.run("ALTER DYNAMIC TABLE d OWNER TO ann");
    other.run("DROP DYNAMIC TABLE d");
  }

  @Test
  void aRefreshStallsWhileItsOwnerCannotReadASource() {
    sql.run(
        "GRANT CREATE ON SCHEMA public TO ann; GRANT SELECT ON t TO readers; GRANT readers TO ann");
    other.run(DYNAMIC + "; REFRESH DYNAMIC TABLE d");

    sql.run("REVOKE readers FROM ann");
    assertThat(sql.run("SELECT stale_since IS NULL FROM system.tables WHERE table_name = 'd'"))
        .isEqualTo("f");
    assertThat(sql.error("INSERT INTO t VALUES (3, 5); REFRESH DYNAMIC TABLE d"))
        .contains("role \"ann\" needs SELECT");
    assertThat(other.run("SELECT total FROM d")).isEqualTo("30");
    String state =
        "SELECT failures, sources_changed_since_failure FROM system.tables WHERE table_name = 'd'";
    assertThat(other.run(state)).isEqualTo("1|f");

    sql.run("GRANT readers TO ann");
    assertThat(other.run(state)).isEqualTo("1|t");
    assertThat(other.run("REFRESH DYNAMIC TABLE d; SELECT total FROM d")).isEqualTo("35");
  }

  @Test
  void aViewReadsWithItsOwnersRights() {
    sql.run(
        "CREATE VIEW v AS SELECT n FROM t WHERE id = 1; GRANT SELECT ON v TO ann; GRANT CREATE ON SCHEMA public TO ann");
    other.run(DYNAMIC.replace("FROM t", "FROM v"));
    assertThat(other.run("REFRESH DYNAMIC TABLE d; SELECT total, n FROM d, v")).isEqualTo("10|10");

    sql.run("ALTER VIEW v OWNER TO readers");
    assertThat(other.error("SELECT * FROM v")).contains("role \"readers\" needs SELECT");
    assertThat(other.error("REFRESH DYNAMIC TABLE d")).contains("role \"readers\" needs SELECT");
  }

  @Test
  void aCascadeStopsAtTheTablesOfOthers() {
    sql.run(DYNAMIC + "; ALTER TABLE t OWNER TO ann");
    assertThat(other.error("DROP TABLE t CASCADE")).startsWith("42501 must be owner of table d");
    assertThat(sql.run("SELECT count(*) FROM t")).isEqualTo("2");
  }

  @Test
  void theCatalogsShowOnlyWhatIsOwnedOrGranted() {
    sql.run(DYNAMIC + "; REFRESH DYNAMIC TABLE d");
    String names =
        "SELECT string_agg(DISTINCT name, ',') FROM (SELECT table_name FROM system.tables"
            + " UNION ALL SELECT table_name FROM system.columns UNION ALL SELECT table_name FROM system.partitions"
            + " UNION ALL SELECT table_name FROM system.refresh_history UNION ALL SELECT source_name FROM system.dependencies"
            + " UNION ALL SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace"
            + " UNION ALL SELECT table_name FROM information_schema.columns WHERE table_schema = 'public') AS seen (name)";
    assertThat(other.run(names)).isEqualTo("null");
    sql.run("GRANT SELECT ON d TO PUBLIC");
    assertThat(other.run(names)).isEqualTo("d");
    assertThat(sql.run(names)).isEqualTo("d,t,t_pkey");
    assertThat(
            other.run(
                "SELECT has_table_privilege('d', 'select'), has_table_privilege('t', 'select')"))
        .isEqualTo("t|f");
  }

  @Test
  void aRevokeReachesAnOpenTransactionAndAnAssumedRole() {
    sql.run("GRANT SELECT ON t TO readers; GRANT readers TO ann");
    assertThat(
            other.run("SET ROLE readers; BEGIN; SELECT current_user, session_user FROM t LIMIT 1"))
        .isEqualTo("readers|ann");
    sql.run("REVOKE SELECT ON t FROM readers");
    assertThat(other.error("SELECT * FROM t")).startsWith(DENIED);
    sql.run("REVOKE readers FROM ann; GRANT SELECT ON t TO readers");
    assertThat(other.error("ROLLBACK; SELECT * FROM t")).startsWith("42501 must be member");
    assertThat(other.run("RESET ROLE; SELECT current_user")).isEqualTo("ann");
  }

  @Test
  void aNewRoleInheritsNothingFromADroppedOneOfItsName() {
    sql.run("GRANT SELECT ON t TO ann; CREATE SCHEMA s; ALTER SCHEMA s OWNER TO ann");
    assertThat(sql.error("DROP USER ann")).startsWith("2BP01");
    sql.run("REASSIGN OWNED BY ann TO admin; DROP USER ann; CREATE USER ann");
    assertThat(sql.run("SELECT has_table_privilege('ann', 't', 'select')")).isEqualTo("f");
    sql.run("GRANT SELECT ON t TO PUBLIC");
    assertThat(other.error("SELECT * FROM t")).startsWith(DENIED);
    assertThat(sql.error("GRANT readers TO ann; GRANT ann TO readers")).startsWith("0LP01");
  }

  @Test
  void aSchemaHasDefaultPrivilegesAndCanBeClosed() {
    sql.run("CREATE SCHEMA s; ALTER DEFAULT PRIVILEGES IN SCHEMA s GRANT SELECT ON TABLES TO ann");
    sql.run(
        "CREATE TABLE s.u AS SELECT 1 AS a; ALTER SCHEMA s RENAME TO r; CREATE TABLE r.w (a int)");
    assertThat(other.run("SELECT count(*) FROM r.u LEFT JOIN r.w USING (a)")).isEqualTo("1");
    sql.run("REVOKE USAGE ON SCHEMA r FROM PUBLIC");
    assertThat(other.error("SELECT * FROM r.u")).startsWith("42501 permission denied for schema r");
  }

  @Test
  void declaredAccessIsAppliedOnceAndWithdrawnWithItsDeclaration() {
    String apply = "CALL system.apply_access($1, $2)";
    String users =
        "{\"users\": [{\"name\": \"grafana\", \"password\": \"secret\", \"memberOf\": [\"readers\"]}], \"schemas\": [{\"name\": \"mart\"}]}";
    String grants = "{\"grants\": [{\"to\": \"ann\", \"privileges\": [\"Select\"]}]}";
    sql.run(
        "CALL system.apply_dynamic_table('DynamicTable/d', 'mart.d', 'SELECT n FROM t', '1m', 'auto', 'local', false, '{}')");
    sql.run(apply, "Warehouse/main", users);
    sql.run(apply, "DynamicTable/d", grants);
    long applied = version();
    sql.run(apply, "Warehouse/main", users);
    sql.run(apply, "DynamicTable/d", grants);
    assertThat(version()).isEqualTo(applied);
    assertThat(warehouse.latest().properties().toString()).doesNotContain("secret");
    assertThat(other.run("SELECT count(*) FROM mart.d")).isEqualTo("0");
    assertThat(sql.error("REVOKE SELECT ON mart.d FROM ann")).startsWith("55000");
    assertThat(sql.error("DROP USER grafana")).startsWith("55000");

    sql.run(apply, "Warehouse/main", "{}");
    sql.run(apply, "DynamicTable/d", "{}");
    assertThat(other.error("SELECT count(*) FROM mart.d")).startsWith(DENIED);
    assertThat(sql.run("SELECT rolname FROM pg_roles ORDER BY 1")).isEqualTo("admin; ann; readers");
  }
}
