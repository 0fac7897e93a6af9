package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What views have to do with dynamic tables. The rest is compared with PostgreSQL end to end. */
class ViewsTest extends SessionFixture {
  private static final String REFRESHED = "REFRESH DYNAMIC TABLE d; SELECT * FROM d";

  @BeforeEach
  void defineTableOverViews() {
    sql.run(
        "CREATE VIEW big AS SELECT id, n FROM t WHERE n > 10; CREATE VIEW above AS SELECT * FROM big");
    sql.run(
        "CREATE DYNAMIC TABLE d WITH (freshness = '1h', refresh_mode = 'incremental') AS SELECT sum(n) AS total FROM above");
    assertThat(sql.run(REFRESHED)).isEqualTo("20");
  }

  private String modes() {
    return sql.run("SELECT mode FROM system.refresh_history ORDER BY started_at");
  }

  @Test
  void followsItsTableThroughChangesAndRenames() {
    sql.run("ALTER TABLE t RENAME TO u; CREATE TABLE t (LIKE u); INSERT INTO u VALUES (3, 30)");
    assertThat(sql.run(REFRESHED)).isEqualTo("50");
    assertThat(modes()).isEqualTo("full; incremental");
    assertThat(
            sql.run("SELECT kind, row_count, query FROM system.tables WHERE table_name = 'above'"))
        .isEqualTo("view|null|SELECT * FROM big");
  }

  @Test
  void isRebuiltOnlyWhenAViewChanges() {
    sql.run("CREATE OR REPLACE VIEW big AS SELECT id, n FROM t WHERE n > 10");
    assertThat(sql.run(REFRESHED)).isEqualTo("20");
    sql.run(
        "ALTER VIEW above RENAME TO renamed; ALTER DYNAMIC TABLE d RENAME COLUMN total TO all_n");
    sql.run("CREATE OR REPLACE VIEW big AS SELECT id, n, note FROM t");
    assertThat(sql.notices)
        .containsExactly("dynamic table \"d\" reads the view, and will be rebuilt");
    assertThat(sql.run("REFRESH DYNAMIC TABLE d; SELECT all_n FROM d")).isEqualTo("30");
    assertThat(modes()).isEqualTo("full; no_change; full");
  }

  @Test
  void isDroppedWithAViewOnlyByCascade() {
    assertThat(sql.error("DROP VIEW above")).startsWith("2BP01").contains("\"d\"");
    sql.run("DROP VIEW big CASCADE");
    assertThat(sql.run("SELECT table_name FROM system.tables")).isEqualTo("t");
  }

  @Test
  void refusesCycles() {
    assertThat(sql.error("CREATE OR REPLACE VIEW big AS SELECT * FROM above"))
        .contains("would read itself");
    assertThat(sql.error("CREATE OR REPLACE VIEW big AS SELECT 1 AS id, total::int AS n FROM d"))
        .contains("cycle");
    assertThat(sql.run(REFRESHED)).isEqualTo("20");
  }

  @Test
  void keepsTheColumnsThatAViewReadsOfADynamicTable() {
    sql.run("CREATE VIEW report AS SELECT total FROM d");
    assertThat(sql.error("ALTER DYNAMIC TABLE d AS SELECT count(*) AS other FROM t"))
        .startsWith("2BP01")
        .contains("view \"report\"");
    sql.run("ALTER DYNAMIC TABLE d AS SELECT 1 AS one, count(*) AS total FROM t");
    assertThat(sql.run("REFRESH DYNAMIC TABLE d; SELECT * FROM report")).isEqualTo("2");
  }

  @Test
  void refusesToTreatAViewAsRows() {
    for (String statement :
        List.of(
            "INSERT INTO big VALUES (5, 50)",
            "UPDATE big SET n = 1",
            "DELETE FROM big",
            "TRUNCATE big",
            "COPY big TO STDOUT")) {
      assertThat(sql.error(statement)).contains("view \"big\"");
    }
    sql.run("CREATE VIEW names AS SELECT table_name FROM system.tables");
    assertThat(sql.run("SELECT count(*) FROM names")).isEqualTo("5");
    assertThat(sql.error("CREATE DYNAMIC TABLE e WITH (freshness = '1h') AS TABLE names"))
        .isEqualTo("0A000 a dynamic table cannot read system.tables (line 1, column 57)");
  }
}
