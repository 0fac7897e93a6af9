package dev.freshet.e2e.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.Commands;
import dev.freshet.e2e.support.PostgresServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs rounds with consecutive seeds, from the property {@code seed}, until there have been as many
 * refreshes as the property {@code refreshes} says.
 */
class RandomQueriesTest {
  private static final long FIRST_SEED = Long.getLong("seed", 1);
  private static final int REFRESHES = Integer.getInteger("refreshes", 600);
  private static final int ROUNDS_PER_PROGRESS_LINE = 10;
  private static final int MAX_DIFFERENCES = Integer.getInteger("differences", 20);

  @Test
  void dynamicTablesEqualPostgresViews(@TempDir Path folder) throws Exception {
    Tally tally = new Tally();
    try (PostgresServer server = new PostgresServer("fsync=off", "jit=off");
        Connection postgres = server.connect()) {
      for (long seed = FIRST_SEED;
          tally.refreshes() < REFRESHES && tally.differences().size() < MAX_DIFFERENCES;
          seed++) {
        Path roundFolder = Files.createDirectory(folder.resolve("round"));
        new Round(seed, postgres, tally).run(roundFolder);
        Commands.run(List.of("rm", "-r", roundFolder.toString()));
        if (seed % ROUNDS_PER_PROGRESS_LINE == 0) {
          System.out.println("To seed " + seed + ": " + tally);
        }
      }
    }
    System.out.println("In all: " + tally);
    assertThat(tally.differences()).isEmpty();
  }
}
