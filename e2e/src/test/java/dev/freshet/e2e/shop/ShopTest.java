package dev.freshet.e2e.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.freshet.e2e.support.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's first steps, through the launcher and the real psql. */
class ShopTest {
  private static final Path SHOP =
      Path.of(Commands.freshet().get(0)).getParent().resolveSibling("examples/shop");
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final String REVENUE = "SELECT sum(revenue) FROM daily_revenue";

  @TempDir Path folder;
  private Process up;
  private String port;

  @AfterEach
  void stop() {
    if (up != null) {
      up.destroyForcibly().onExit().join();
    }
  }

  @Test
  void upLoadsRefreshesServesAndStartsAgain() throws IOException, InterruptedException {
    String password = find("once\\): (\\w+)", start());
    assertThat(psql(password, REVENUE)).isEqualTo("445.90");
    psql(password, "INSERT INTO orders VALUES (13, 4, 4, 10, 'paid', '2021-06-04')");
    psql(
        password,
        "CREATE DYNAMIC TABLE best WITH (freshness = '1s') AS SELECT max(spent) AS spent FROM top_customers");
    await().atMost(PATIENCE).until(() -> psql(password, REVENUE).equals("865.90"));
    await().atMost(PATIENCE).until(() -> psql(password, "SELECT spent FROM best").equals("449.00"));
    psql(password, "DELETE FROM orders WHERE id = 1");
    terminate();

    assertThat(start()).doesNotContain(password);
    assertThat(psql(password, REVENUE)).isEqualTo("791.90");
    assertThat(psql(password, "SELECT count(*) FROM system.refresh_history WHERE mode = 'full'"))
        .isEqualTo("4");
    terminate();
    assertThat(Files.readString(folder.resolve(".freshet/admin.verifier")))
        .doesNotContain(password);
  }

  @Test
  void aRefreshLoadsNeitherThePlannerNorKubernetes() throws IOException, InterruptedException {
    Path warehouse = folder.resolve("warehouse");
    Commands.run(Commands.freshet("up", SHOP, "--once", "--warehouse", warehouse));
    Commands.run(
        Commands.freshet("sql", "--warehouse", warehouse, "-c", "DELETE FROM orders WHERE id = 1"));

    Path link =
        Files.createSymbolicLink(
            folder.resolve("link"), Path.of(Commands.freshet().get(0)).toAbsolutePath());
    ProcessBuilder refresh =
        new ProcessBuilder(link.toString(), "refresh", "--warehouse", "warehouse", "daily-revenue");
    refresh
        .directory(folder.toFile())
        .environment()
        .put("FRESHET_JAVA_OPTS", "-Xlog:class+load:file=classes.log");
    assertThat(Commands.outputOf(refresh.redirectErrorStream(true).start()))
        .contains("daily_revenue: incremental");
    assertThat(Files.readAllLines(folder.resolve("classes.log")))
        .anyMatch(
            line -> line.contains(" dev.freshet.cli.RefreshCommand source: shared objects file"))
        .noneMatch(
            Pattern.compile(" (org.apache.calcite|io.fabric8|org.yaml|dev.freshet.sql)\\.")
                .asPredicate());
  }

  /** Returns what it has printed when it is ready. */
  private String start() throws IOException {
    Path log = folder.resolve("up.log");
    ProcessBuilder builder =
        new ProcessBuilder(Commands.freshet("up", SHOP.toAbsolutePath(), "--port", 0));
    builder.environment().remove("FRESHET_ADMIN_PASSWORD");
    up =
        builder
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    await().atMost(PATIENCE).until(() -> !up.isAlive() || Files.readString(log).contains("Ready"));
    port = find("-p (\\d+)", Files.readString(log));
    return Files.readString(log);
  }

  private void terminate() throws InterruptedException {
    up.destroy();
    assertThat(up.waitFor()).isZero();
  }

  private String psql(String password, String sql) throws IOException, InterruptedException {
    ProcessBuilder psql =
        new ProcessBuilder(
            "psql", "-XAtw", "-h", "127.0.0.1", "-p", port, "-U", "admin", "-c", sql, "freshet");
    psql.environment().put("PGPASSWORD", password);
    return Commands.outputOf(psql.redirectErrorStream(true).start()).strip();
  }

  private static String find(String pattern, String text) {
    Matcher match = Pattern.compile(pattern).matcher(text);
    assertThat(match.find()).as(text).isTrue();
    return match.group(1);
  }
}
