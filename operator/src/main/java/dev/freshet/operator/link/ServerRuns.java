package dev.freshet.operator.link;

import dev.freshet.operator.catalog.Call;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.catalog.WarehouseClient;
import dev.freshet.operator.refresh.Activity;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The refreshes that the operator has the warehouse server run, each on a connection and a thread
 * of its own. They are forgotten with the process, after which one may be done twice.
 */
final class ServerRuns {
  private static final Logger LOG = LoggerFactory.getLogger(ServerRuns.class);

  /** The warehouse cannot record, and so cannot back off from, a refresh that takes it down. */
  private static final Duration PAUSE_AFTER_OUTAGE = Duration.ofSeconds(30);

  private final Set<List<String>> running = new HashSet<>();
  private final Map<String, String> attemptedRequests = new HashMap<>();

  synchronized void report(Activity activity) {
    activity.serverRuns = List.copyOf(running);
    activity.requestsRunOnServer = Map.copyOf(attemptedRequests);
  }

  /** Takes over the connection. The requests are values of the refresh annotation, by table. */
  synchronized void start(
      WarehouseClient sql, List<TableRow> tables, Map<String, String> requests) {
    List<String> names = tables.stream().map(TableRow::name).collect(Collectors.toList());
    running.add(names);
    Thread thread =
        new Thread(
            () -> {
              try (sql) {
                if (refresh(sql, tables)) {
                  attempted(requests);
                }
              } finally {
                end(names);
              }
            },
            Thread.currentThread().getName() + "-refresh");
    thread.setDaemon(true);
    thread.start();
  }

  /** Returns whether the server answered. A refresh that it refused is in the table's history. */
  private static boolean refresh(WarehouseClient sql, List<TableRow> tables) {
    for (TableRow table : tables) {
      try {
        sql.call(Call.refresh(table));
      } catch (SqlFailure failure) {
        LOG.info("The server did not refresh {} ({})", table.name(), failure.sqlState());
        if (failure.isOutage()) {
          LockSupport.parkNanos(PAUSE_AFTER_OUTAGE.toNanos());
          return false;
        }
      }
    }
    return true;
  }

  private synchronized void attempted(Map<String, String> requests) {
    attemptedRequests.putAll(requests);
  }

  private synchronized void end(List<String> names) {
    running.remove(names);
  }
}
