package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Does a little of everything in a throwaway warehouse. The launcher runs it to learn which classes
 * to put in the JVM's class-data archive.
 */
public final class Rehearsal {
  private static final String SET_UP =
      "CREATE TABLE a (id bigint PRIMARY KEY, b_id int, amount numeric(12,2), ratio float8, made date, seen timestamptz);"
          + "CREATE TABLE b (id int, label text);"
          + "INSERT INTO a VALUES (1, 1, 1.5, 0.5, '2021-06-01', now()), (2, 2, 3, NULL, '2021-06-02', NULL);"
          + "INSERT INTO b VALUES (1, 'x'), (2, 'y');"
          + "CREATE DYNAMIC TABLE d WITH (freshness = '1m') AS"
          + " SELECT label, count(*) AS n, sum(amount * (1 - amount)) AS total, avg(amount) AS mean, max(made) AS latest"
          + " FROM a LEFT JOIN b ON b.id = b_id WHERE made < date '2022-01-01' AND label NOT LIKE '%z%'"
          + " GROUP BY label ORDER BY total DESC LIMIT 5;"
          + "REFRESH DYNAMIC TABLE d;"
          + "UPDATE a SET amount = amount + 1 WHERE id = 1;"
          + "DELETE FROM b WHERE id = 2;"
          + "COPY d TO STDOUT WITH (FORMAT csv)";

  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    Path folder =
        Files.createTempDirectory(
            Files.createDirectories(WarehouseOption.scratch()), "freshet-rehearsal-");
    Termination.exitAfter(termination -> rehearse(folder, Console.ofProcess(), termination));
  }

  /** Removes the folder afterwards, and returns an exit code. */
  static int rehearse(Path folder, Console console, Termination termination) {
    String warehouse = "--warehouse=" + folder;
    try {
      return Main.run(console, termination, "sql", warehouse, "-c", SET_UP)
          | Main.run(console, termination, "refresh", warehouse, "d")
          | Main.run(console, termination, "status", warehouse);
    } finally {
      TemporaryFolder.remove(folder);
    }
  }
}
