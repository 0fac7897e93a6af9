package dev.freshet.sqllogictest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.error.FreshetException;
import dev.freshet.e2e.support.EmbeddedFreshet;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every query must give the file's answer, which is SQLite's, or else PostgreSQL's. */
class SelectFilesTest {
  @ParameterizedTest
  @CsvSource({"select1, 1000", "select2, 1000", "select3, 3320", "select4, 2832", "select5, 732"})
  void answersEveryQuery(String file, int queryCount, @TempDir Path folder) throws Exception {
    int asRecorded = 0;
    int asPostgres = 0;
    try (PostgresServer server = new PostgresServer("fsync=off");
        Connection postgres = server.connect();
        EmbeddedFreshet freshet = new EmbeddedFreshet(folder)) {
      for (Entry entry : Entry.readAll(file)) {
        if (!entry.isQuery()) {
          execute(entry.sql(), freshet, postgres);
          continue;
        }
        List<List<String>> rows = rows(freshet, entry.sql());
        if (entry.isAnsweredBy(rows)) {
          asRecorded++;
        } else {
          assertThat(entry.values(rows))
              .as(entry.sql())
              .isEqualTo(entry.values(Sql.rows(postgres, entry.sql())));
          asPostgres++;
        }
      }
    }
    System.out.printf(
        "%s: %d answers as recorded, %d as in PostgreSQL%n", file, asRecorded, asPostgres);
    assertThat(asRecorded + asPostgres).isEqualTo(queryCount);
  }

  private static void execute(String statement, EmbeddedFreshet freshet, Connection postgres)
      throws SQLException {
    Sql.execute(postgres, statement);
    if (statement.startsWith("CREATE INDEX")) {
      assertThatThrownBy(() -> freshet.execute(statement))
          .hasMessageContaining("CREATE INDEX is not supported");
    } else {
      freshet.execute(statement);
    }
  }

  private static List<List<String>> rows(EmbeddedFreshet freshet, String query) {
    try {
      return freshet.rows(query);
    } catch (FreshetException e) {
      throw new AssertionError("refused: " + query, e);
    }
  }
}
