package dev.freshet.e2e.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.e2e.support.Certificate;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

class PostgresSyncTest extends DatabaseContract {
  private static final String OF_THIS_DATABASE =
      " FROM pg_replication_slots WHERE database = current_database() AND NOT temporary";
  private static final String LARGE =
      "(SELECT string_agg(md5(i::text), '') FROM generate_series(1, 500) i)";

  private PostgresServer server;

  @BeforeEach
  void createDatabase(PostgresServer shared) throws SQLException {
    server = shared;
    try (Connection admin = server.connect()) {
      Sql.execute(admin, "CREATE DATABASE " + name);
    }
    source = server.connect(name);
    change("SET TimeZone = 'UTC'");
    createTables();
    secret.putAll(Map.of("username", "postgres", "password", server.password()));
  }

  @Override
  String sourceSpec() {
    return String.format(
        "postgres: {host: 127.0.0.1, port: %d, database: %s, secretRef: {name: login}}",
        server.port(), name);
  }

  @Override
  void dropLog() {
    awaitIdleSlot();
    eventually(
        () ->
            change(
                "SELECT pg_replication_slot_advance(slot_name, pg_current_wal_lsn())"
                    + OF_THIS_DATABASE));
  }

  @Test
  void theCommonTypesArriveExactlyFromTheSnapshotAndFromTheLog() throws SQLException {
    change(
        "CREATE TYPE mood AS ENUM ('calm'); CREATE DOMAIN price AS numeric(6,2);"
            + " CREATE TABLE \"Größen\" (id int PRIMARY KEY, \"名前\" varchar(9) DEFAULT 'x', c char(3), flag bool, small smallint, big bigint,"
            + " r real, d float8, n numeric(30,10), free numeric, p price, day date, at timestamp, at3 timestamp(3), moment timestamptz,"
            + " clock time, span interval, u uuid, j json, jb jsonb, bytes bytea, ints int[], words text[], m mood, ip inet, bits bit(3), zoned timetz)");
    String rows =
        "INSERT INTO \"Größen\" VALUES (%1$d, 'é😀\\', 'a', true, -32768, 9007199254740993, 1.17549435e-38, 'NaN', -12345678901234567890.0123456789,"
            + " 3.14159265358979, -0.01, '1969-12-31', '1969-12-31 23:59:59.999999', '1972-01-01 00:00:00.001', '1500-02-28 12:00:00+02',"
            + " '24:00:00', '1 year -2 days -00:00:00.000001', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{\"a\":  1}', '{\"b\": [1.50]}', '\\x00ff',"
            + " '{1,NULL}', '{\"a,b\",\"\"}', 'calm', '10.0.0.1', B'101', '10:00:00+02');"
            + " INSERT INTO \"Größen\" (id, \"名前\", day, at, span) VALUES (%1$d + 1, NULL, '0044-03-15 BC', '0044-03-15 01:00 BC', '-1 mon 100:00:59.5')";
    change(String.format(rows, 1));
    define("", "{source: '\"Größen\"', target: sizes}");
    load();
    change(String.format(rows, 3));
    load();

    String columns =
        "id, \"名前\", c, flag, small, big, r, d, n::text, free::text, p, day, at, at3, moment, clock, span, u, j, jb, bytes, ints, words, m, ip, bits";
    assertThat(rows("SELECT zoned FROM sizes WHERE id IN (1, 3)"))
        .containsExactly("08:00:00+00", "08:00:00+00");
    assertThat(freshet.bag("SELECT " + columns + " FROM sizes"))
        .isEqualTo(Sql.bag(source, "SELECT " + columns + " FROM \"Größen\""));

    change("UPDATE \"Größen\" SET free = 1 / 3.0 WHERE id = 1");
    assertThatThrownBy(this::load)
        .hasMessageContaining("column free: 0.33333333333333333333 has more places");
  }

  @Test
  void anUnchangedToastValueStays() throws SQLException {
    change("CREATE TABLE t (id int PRIMARY KEY, n int, body text, bytes bytea, parts text[])");
    change(
        "INSERT INTO t SELECT i, 0, "
            + LARGE
            + ", "
            + LARGE
            + "::bytea, ARRAY["
            + LARGE
            + "] FROM generate_series(1, 2) i");
    define("", "{target: t}");
    load();

    change(
        "UPDATE t SET n = 1; UPDATE t SET id = 3 WHERE id = 2; INSERT INTO t VALUES (4, 0, '__debezium_unavailable_value')");
    load();

    assertCopied("t");
  }

  @Test
  void changesThatShareALogPositionSurviveARestart() throws Exception {
    define("jobType: Insert,", "{target: a}");
    load();
    source
        .unwrap(PGConnection.class)
        .getCopyAPI()
        .copyIn("COPY a FROM STDIN", new StringReader("1\t1\n2\t2\n3\t3\n"));
    loadAndDie(Death.AFTER_COMMIT);
    // Each transaction's first change is where the one before ends, and one began before that.
    try (Connection other = server.connect(name)) {
      Sql.execute(other, "BEGIN; INSERT INTO a VALUES (6, 6)");
      change("INSERT INTO a VALUES (4, 4)");
      load();
      source
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn("COPY a FROM STDIN", new StringReader("5\t5\n7\t7\n"));
      Sql.execute(other, "COMMIT");
    }
    load();

    assertThat(rows("SELECT id FROM a")).containsExactly("1", "2", "3", "4", "5", "6", "7");
  }

  @Test
  void anIdleTableLetsTheSlotMoveOnAndStatusSaysHowToDropIt() throws Exception {
    define("", BOTH);
    follow();
    eventually(() -> assertThat(status("loaded_generation")).isEqualTo("1"));
    try (Connection other = server.connect()) {
      Sql.execute(other, "CREATE TABLE " + name + " AS SELECT generate_series(1, 10000)");
    }
    String end = Sql.rows(source, "SELECT pg_current_wal_flush_lsn()").get(0).get(0);

    eventually(
        () ->
            assertThat(
                    Sql.rows(
                        source, "SELECT confirmed_flush_lsn >= '" + end + "'" + OF_THIS_DATABASE))
                .containsExactly(List.of("t")));

    stopFollowing();
    awaitIdleSlot();
    change(status("left_at_source").split(": ", 2)[1]);
    assertThat(
            Sql.rows(
                source,
                "SELECT pubname FROM pg_publication UNION ALL SELECT slot_name" + OF_THIS_DATABASE))
        .isEmpty();
    assertThatThrownBy(this::load).hasMessageContaining("no longer has the log");
  }

  @Test
  void aRowMovesBetweenPartitionsAndThroughTheFilterWithOnlyItsKeyLogged() throws SQLException {
    change(
        "CREATE TABLE t (id int PRIMARY KEY, created timestamp NOT NULL, cents int) PARTITION BY HASH (id);"
            + " CREATE TABLE t0 PARTITION OF t FOR VALUES WITH (MODULUS 1, REMAINDER 0);"
            + " INSERT INTO t SELECT i, '2020-08-16', 100 * i FROM generate_series(0, 4) i");
    define(
        "",
        "{target: t, primaryKey: [ds, id], filter: 'amount > 0', fieldMapping: [{expression: 'cents / 100.0', target: amount}],"
            + " timePartition: {column: ds, sourceField: created}}");
    load();

    change(
        "UPDATE t SET cents = 50 - cents WHERE id < 2; UPDATE t SET created = '2020-08-17' WHERE id = 2; DELETE FROM t WHERE id = 3");
    load();

    assertThat(rows("SELECT id, amount, ds FROM t"))
        .containsExactly("0|0.5|20200816", "2|2|20200817", "4|4|20200816");
  }

  @Test
  void aTableThatCannotBeFollowedIsRefusedBeforeTheSourceIsTouched() throws SQLException {
    change("CREATE TABLE t (n int); INSERT INTO t VALUES (1), (1)");
    define("", "{target: t}");
    assertThatThrownBy(this::load).hasMessageContaining("set REPLICA IDENTITY FULL");
    change("UPDATE t SET n = 2; ALTER TABLE t REPLICA IDENTITY FULL");
    load();
    change("DELETE FROM t WHERE ctid = (SELECT min(ctid) FROM t); UPDATE t SET n = 3");
    load();
    assertCopied("t");

    define("", "{target: a, primaryKey: [n]}");
    assertThatThrownBy(this::load).hasMessageContaining("logs only (id) of a changed row");
  }

  @Test
  void aUserWithFewRightsConnectsOverVerifiedTls() throws Exception {
    change(
        "CREATE ROLE "
            + name
            + " LOGIN REPLICATION PASSWORD 'p&ss word'; GRANT SELECT ON a, b TO "
            + name);
    secret.putAll(
        Map.of("username", name, "password", "p&ss word", "ca.crt", new Certificate(folder).pem()));
    define("", BOTH);
    assertThatThrownBy(this::load).hasMessageContaining("SSL error");

    secret.put("ca.crt", server.certificate().pem());
    assertThatThrownBy(this::load).hasMessageContaining("have their owner run CREATE PUBLICATION");
    change(status("error").split(" run ")[1]);
    load();
    change("INSERT INTO a VALUES (1, 1)");
    load();
    assertCopied("a");
  }

  private void awaitIdleSlot() {
    eventually(
        () ->
            assertThat(Sql.rows(source, "SELECT active" + OF_THIS_DATABASE))
                .containsExactly(List.of("f")));
  }
}
