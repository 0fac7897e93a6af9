package dev.freshet.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.Compute;
import dev.freshet.server.compute.LocalCompute;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class LocalComputeTest extends ServerFixture {
  @Test
  void keepsOnlyLocalTablesFreshAndRecoversFromBadData() throws SQLException, InterruptedException {
    List<String> log = new CopyOnWriteArrayList<>();
    Cancellation stop = new Cancellation();
    Thread compute =
        new Thread(
            () ->
                new LocalCompute(warehouse, database.refresher(), Set.of(Compute.LOCAL), log::add)
                    .run(stop));
    compute.start();
    try (Connection connection = connect()) {
      execute(connection, "CREATE TABLE t (a int); INSERT INTO t VALUES (0)");
      execute(connection, "CREATE DYNAMIC TABLE far WITH (freshness = '1s') AS SELECT a FROM t");
      execute(
          connection,
          "CREATE DYNAMIC TABLE near WITH (freshness = '1s', compute = 'local') AS SELECT 10 / a AS b FROM t");
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> log.toString().contains("division by zero"));
      execute(connection, "UPDATE t SET a = 2");
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> "5".equals(value(connection, "SELECT sum(b) FROM near")));
      assertThat(value(connection, "SELECT count(*) FROM far")).isEqualTo("0");
    } finally {
      stop.cancel();
      compute.join();
    }
  }
}
