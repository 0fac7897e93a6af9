package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.sql.client.FileAccess;
import java.util.List;
import org.junit.jupiter.api.Test;

class ForeignStatementsTest extends SessionFixture {
  private static final String SERVER = "CREATE SERVER s FOREIGN DATA WRAPPER jdbc OPTIONS ";
  private static final String VALID =
      SERVER + "(url 'jdbc:postgresql://127.0.0.1/crm', secret 'crm')";
  private static final String TABLE = "CREATE FOREIGN TABLE f (id int, note text) SERVER s";

  @Test
  void aServerTakesNoPasswordAndItsErrorsRepeatNone() {
    for (String options :
        List.of(
            "(url 'jdbc:postgresql://127.0.0.1/crm', secret 'crm', password 'hush')",
            "(url 'jdbc:postgresql://127.0.0.1/crm?password=hush', secret 'crm')",
            "(url 'jdbc:postgresql://me:hush@127.0.0.1/crm', secret 'crm')",
            "(url 'jdbc:mysql://127.0.0.1/crm?allowLoadLocalInfile=hush', secret 'crm')",
            "(url 'jdbc:sqlserver://127.0.0.1;password=hush', secret 'crm')",
            "(url 'jdbc:oracle:thin:me/hush@127.0.0.1', secret 'crm')",
            "(url 'jdbc:postgresql://127.0.0.1/crm', secret '../hush')")) {
      assertThat(sql.error(SERVER + options)).startsWith("22023").doesNotContain("hush");
    }
  }

  @Test
  void aWarehouseOwnsTheServersThatItDeclares() {
    String declare = "CALL system.apply_access('Warehouse/main', '{\"foreignServers\": [%s]}')";
    String server = "{\"name\": \"%s\", \"wrapper\": \"%s\", \"options\": {\"path\": \"lake\"}}";
    sql.run(
        String.format(
            declare, String.format(server + ", " + server, "s", "paimon", "idle", "files")));
    sql.run(TABLE);
    assertThat(sql.error("DROP SERVER s CASCADE")).contains("spec.foreignServers");
    assertThat(sql.error("ALTER SERVER s OPTIONS (SET path 'x')")).contains("spec.foreignServers");
    assertThat(sql.error(String.format(declare, String.format(server, "s", "iceberg"))))
        .contains("foreign server \"s\"", "cannot change while it has tables");
    sql.run(String.format(declare, ""));
    assertThat(sql.error("DROP SERVER idle")).contains("does not exist");
    sql.run("DROP SERVER s CASCADE");
  }

  @Test
  void onlyAnAdministratorChangesItsColumnsAndNeverSoThatItWouldHoldRows() {
    sql.run("CREATE USER ann; " + VALID + "; " + TABLE + "; ALTER TABLE f OWNER TO ann");
    sql.run("ALTER FOREIGN TABLE f ADD a int, DROP note; ALTER FOREIGN TABLE f RENAME a TO b");
    for (String change :
        List.of(
            "ADD c int DEFAULT 1",
            "ADD c int PRIMARY KEY",
            "ADD PRIMARY KEY (id)",
            "ALTER id TYPE text")) {
      assertThat(sql.error("ALTER TABLE f " + change)).startsWith("42809");
    }
    try (TestSession ann = new TestSession(database, FileAccess.none(), "ann")) {
      assertThat(ann.error("ALTER TABLE f ADD salary int")).startsWith("42501");
    }
  }

  @Test
  void onlyAnAdministratorDefinesEither() {
    sql.run("CREATE USER ann; GRANT CREATE ON SCHEMA public TO ann; " + VALID);
    try (TestSession ann = new TestSession(database, FileAccess.none(), "ann")) {
      for (String statement :
          List.of(VALID, TABLE, "DROP SERVER s", "ALTER SERVER s OPTIONS (SET secret 'other')")) {
        assertThat(ann.error(statement)).startsWith("42501");
      }
    }
  }

  @Test
  void aForeignTableIsOnlyReadAndGoesWithItsServer() {
    sql.run(VALID + "; " + TABLE);
    String lookup = "SELECT f.note FROM t JOIN f FOR SYSTEM_TIME AS OF PROCTIME() USING (id)";
    for (String query :
        List.of(lookup, "SELECT * FROM f", "SELECT note FROM f WHERE id = 1", "COPY f TO STDOUT")) {
      assertThat(sql.error(query)).contains("Secret crm is missing");
    }
    for (String statement :
        List.of("INSERT INTO f VALUES (1)", "TRUNCATE f", "DROP TABLE f", "DROP FOREIGN TABLE t")) {
      assertThat(sql.error(statement)).startsWith("42809");
    }
    sql.run("CREATE DYNAMIC TABLE d WITH (freshness = '1m') AS " + lookup);
    assertThat(sql.error("REFRESH DYNAMIC TABLE d")).contains("Secret crm is missing");

    assertThat(sql.error("DROP SERVER s")).startsWith("2BP01");
    sql.run("DROP SERVER s CASCADE; DROP SERVER IF EXISTS s");
    assertThat(sql.run("SELECT table_name FROM system.tables")).isEqualTo("t");
  }
}
