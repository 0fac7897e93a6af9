package dev.freshet.e2e.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.freshet.data.error.FreshetException;
import dev.freshet.e2e.support.EmbeddedFreshet;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A new warehouse for each test. */
abstract class ForeignTestBase {
  @TempDir Path folder;
  EmbeddedFreshet freshet;

  @BeforeEach
  void openWarehouse() {
    freshet = new EmbeddedFreshet(folder);
  }

  @AfterEach
  void closeWarehouse() {
    freshet.close();
  }

  /** Sorted, with | between values and ; between rows. */
  String rows(String query) {
    return freshet.bag(query).stream()
        .map(row -> String.join("|", row))
        .collect(Collectors.joining(";"));
  }

  String error(String statement) {
    FreshetException error =
        catchThrowableOfType(() -> freshet.execute(statement), FreshetException.class);
    assertThat(error).as(statement).isNotNull();
    return error.getMessage();
  }

  /** Refreshes a table, and gives columns of the history's row for that. */
  String refresh(String table, String columns) {
    freshet.refresh(table);
    return latest(table, columns);
  }

  String latest(String table, String columns) {
    List<List<String>> history = freshet.history(table, columns);
    return String.join("|", history.get(history.size() - 1));
  }
}
