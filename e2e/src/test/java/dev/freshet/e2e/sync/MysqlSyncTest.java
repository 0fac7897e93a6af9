package dev.freshet.e2e.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.e2e.support.Certificate;
import dev.freshet.e2e.support.MariaDbServer;
import dev.freshet.e2e.support.Sql;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MysqlSyncTest extends DatabaseContract {
  private MariaDbServer server;

  @BeforeEach
  void createDatabase(MariaDbServer shared) throws SQLException {
    server = shared;
    source = server.connect();
    change("CREATE DATABASE " + name + "; USE " + name);
    createTables();
    secret.putAll(Map.of("username", MariaDbServer.USER, "password", server.password()));
  }

  @Override
  String sourceSpec() {
    return String.format(
        "mysql: {host: 127.0.0.1, port: %d, database: %s, secretRef: {name: login}}",
        server.port(), name);
  }

  /** The server keeps a file for a while after its last reader has gone. */
  @Override
  void dropLog() throws SQLException {
    change("FLUSH BINARY LOGS");
    String current = Sql.rows(source, "SHOW MASTER STATUS").get(0).get(0);
    eventually(
        () -> {
          change("PURGE BINARY LOGS TO '" + current + "'");
          assertThat(Sql.rows(source, "SHOW BINARY LOGS")).hasSize(1);
        });
  }

  @Test
  void theCommonTypesArriveExactlyFromTheSnapshotAndFromTheLog() throws SQLException {
    change(
        "SET sql_mode = ''; CREATE TABLE t (id int PRIMARY KEY, flag boolean, tiny tinyint unsigned, whole int unsigned, big bigint unsigned,"
            + " f float, d double, n decimal(30,10), `名前` varchar(9) DEFAULT 'x', latin varchar(9) CHARACTER SET latin1, body text, day date,"
            + " at datetime(6), moment timestamp(3) NULL, zero datetime NOT NULL, clock time(6), y year, one bit(1), many bit(12),"
            + " fixed_bytes binary(3), bytes blob, e enum('a', 'b c'), s set('p', 'q'), j json, u uuid)");
    String row =
        "INSERT INTO t VALUES (%d, 2, 255, 4294967295, 18446744073709551615, 16777216, 0.1, -12345678901234567890.0123456789, NULL, 'é€',"
            + " '😀\\\\', '1969-12-31', '1000-01-01 00:00:00.123456', '1972-01-01 05:30:00.001', '0000-00-00', '838:59:58.000007', 2021, 1, 2049,"
            + " x'0100', x'00ff', 'b c', 'p,q', '{\"a\": 1}', '123e4567-e89b-12d3-a456-426655440000')";
    change(String.format(row, 1));
    define("", "{target: t}");
    load();
    change(String.format(row, 2));
    load();

    String values =
        "|2|255|4294967295|18446744073709551615|1.6777216e+07|0.1|-12345678901234567890.012345679|null|é€|😀\\|1969-12-31|1000-01-01 00:00:00.123456"
            + "|1972-01-01 00:00:00.001+00|null|838:59:58.000007|2021|t|2049|\\x010000|\\x00ff|b c|p,q|{\"a\": 1}|123e4567-e89b-12d3-a456-426655440000";
    assertThat(rows("SELECT * FROM t")).containsExactly(1 + values, 2 + values);
    assertThat(rows("SELECT DISTINCT n::text FROM t"))
        .containsExactly("-12345678901234567890.0123456789");

    change("UPDATE t SET clock = '-01:00:00' WHERE id = 1");
    assertThatThrownBy(this::load)
        .hasMessageContaining("field clock: its value cannot be read exactly");
    resnapshot();
    load();
    assertThat(rows("SELECT clock FROM t WHERE id = 1")).containsExactly("-01:00:00");
  }

  @Test
  void aTableThatIsSwappedByARenameIsReadAgain() throws SQLException {
    change("INSERT INTO a VALUES (1, 1)");
    define("", BOTH);
    load();

    change(
        "CREATE TABLE a_new LIKE a; INSERT INTO a_new VALUES (2, 2); RENAME TABLE a TO a_old, a_new TO a; INSERT INTO a VALUES (3, 3)");
    load();

    assertCopied("a");
  }

  @Test
  void aUserWithFewRightsConnectsOverVerifiedTls() throws Exception {
    String user = name + "@'127.0.0.1'";
    change(
        "CREATE USER "
            + user
            + " IDENTIFIED BY 'p&ss word' REQUIRE SSL; GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO "
            + user
            + "; GRANT SELECT, LOCK TABLES ON "
            + name
            + ".* TO "
            + user);
    secret.putAll(
        Map.of("username", name, "password", "p&ss word", "ca.crt", new Certificate(folder).pem()));
    define("", BOTH);
    assertThatThrownBy(this::load).hasMessageMatching("(?i).*(certif|signature).*");

    secret.put("ca.crt", server.certificate().pem());
    load();
    change("INSERT INTO a VALUES (1, 1)");
    load();

    assertCopied("a");
  }
}
