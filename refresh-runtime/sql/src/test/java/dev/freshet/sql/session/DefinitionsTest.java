package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.sql.result.ResultColumn;
import dev.freshet.sql.result.Signature;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What PostgreSQL cannot be asked about: load scripts, system tables, replays and resources. */
class DefinitionsTest extends SessionFixture {
  @Test
  void runsALoadScriptOfHologres() {
    sql.run(
        "CREATE EXTENSION IF NOT EXISTS roaringbitmap; SET hg_computing_resource = 'serverless';"
            + "BEGIN; CREATE TABLE a (id int NOT NULL, n int DEFAULT 4, PRIMARY KEY (id)) WITH (orientation = 'column');"
            + "CALL set_table_property('public.a', 'distribution_key', 'id');"
            + "COMMENT ON TABLE a IS 'Things'; COMMENT ON COLUMN a.n IS 'How many';"
            + "CALL hg_create_table_like('b', 'select *, 1.5 AS x from a'); COMMIT; ANALYZE a");
    assertThat(sql.notices).hasSize(3).allMatch(notice -> notice.contains("no meaning here"));
    assertThat(sql.run("SELECT * FROM system.columns WHERE table_name = 'a' ORDER BY position"))
        .isEqualTo("a|id|1|integer|f|null|1|null; a|n|2|integer|t|4|null|How many");
    assertThat(sql.run("SELECT comment FROM system.tables WHERE table_name = 'a'"))
        .isEqualTo("Things");
    assertThat(sql.run("INSERT INTO b VALUES (1, 2, 3) RETURNING n")).isEqualTo("2");
    assertThat(sql.error("CALL set_table_property('nope', 'a', 'b')")).startsWith("42P01");
  }

  @Test
  void copyFillsInDefaults() {
    sql.run("ALTER TABLE t ALTER n SET DEFAULT 6 * 7");
    sql.copyData = () -> "c,3\n";
    assertThat(sql.run("COPY t (note, id) FROM STDIN (FORMAT csv)")).isEqualTo("COPY 1");
    assertThat(sql.run("SELECT * FROM t WHERE id = 3")).isEqualTo("3|42|c");
  }

  @Test
  void copyOfAPartitionGivesOnlyItsRows() {
    sql.run("CREATE TABLE p (ds text, id int) PARTITION BY LIST (ds)");
    sql.run(
        "CREATE TABLE c PARTITION OF p FOR VALUES IN ('a'); INSERT INTO p VALUES ('a', 1), ('b', 2)");
    assertThat(sql.run("COPY c (id) TO STDOUT")).isEqualTo("COPY 1");
    assertThat(sql.copiedOut).hasToString("1\n");
  }

  @Test
  void describesTheParametersAndColumnsOfEveryClause() {
    Signature signature =
        sql.session.describe(
            sql.session
                .parse(
                    "INSERT INTO t VALUES ($1) ON CONFLICT (id) DO UPDATE SET note = $2"
                        + " RETURNING n = $3 AS same")
                .get(0),
            List.of());
    assertThat(signature.parameterTypes())
        .extracting(SqlType::kind)
        .containsExactly(TypeKind.INTEGER, TypeKind.VARCHAR, TypeKind.INTEGER);
    assertThat(signature.columns()).extracting(ResultColumn::name).containsExactly("same");
  }

  @Test
  void aReplayUsesTheSearchPathOfItsFirstRun() {
    sql.run("CREATE SCHEMA s; CREATE TABLE s.t (LIKE t)");
    sql.session.beginGroup();
    sql.run("INSERT INTO t VALUES (3, 30); SET search_path = s");
    other.run("INSERT INTO t VALUES (4, 40)");
    sql.session.endGroup();
    assertThat(sql.run("SELECT count(*) FROM public.t")).isEqualTo("4");
  }

  @Test
  void returnedRowsAreNeverReplayed() {
    sql.session.beginGroup();
    assertThat(sql.run("UPDATE t SET n = n + 1 WHERE id = 1 RETURNING n")).isEqualTo("11");
    other.run("UPDATE t SET n = 100");
    assertThatThrownBy(sql.session::endGroup).hasMessageContaining("could not serialize");
  }

  @Test
  void aResourceNamesItsSchemaAndKeepsItsTableFromStatements() {
    sql.run(
        "CALL system.apply_dynamic_table('DynamicTable/d', 'marts.d', 'SELECT n FROM t', '1m', 'auto', 'local', false, '{}')");
    assertThat(sql.run("REFRESH DYNAMIC TABLE marts.d; SELECT sum(n) FROM marts.d"))
        .isEqualTo("30");
    assertThat(sql.run("SET search_path = system; SELECT schema_name FROM schemas ORDER BY 1"))
        .isEqualTo("marts; public; system");
    for (String statement :
        List.of(
            "DROP SCHEMA marts CASCADE",
            "ALTER SCHEMA marts RENAME TO m",
            "ALTER TABLE marts.d RENAME TO e",
            "ALTER TABLE public.t DROP n CASCADE")) {
      assertThat(sql.error(statement)).contains("55000", "DynamicTable/d");
    }
  }
}
