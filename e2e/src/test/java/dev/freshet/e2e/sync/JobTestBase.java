package dev.freshet.e2e.sync;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.freshet.data.error.FreshetException;
import dev.freshet.e2e.support.EmbeddedFreshet;
import dev.freshet.sql.resource.RecordExpressions;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.sync.ImportFolder;
import dev.freshet.sync.JobEnvironment;
import dev.freshet.sync.SyncJobs;
import dev.freshet.sync.SyncRunner;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse with one job, whose runners can be made to die at a commit. */
@ExtendWith(SourceServers.class)
@Timeout(value = 5, unit = TimeUnit.MINUTES)
abstract class JobTestBase {
  private static final AtomicInteger NAMES = new AtomicInteger();

  /** For the test's own topic or database. */
  final String name = "test_" + NAMES.incrementAndGet();

  final Map<String, String> secret = new ConcurrentHashMap<>();
  Path folder;
  EmbeddedFreshet freshet;
  private final List<Thread> followers = new ArrayList<>();

  /** When a runner dies, in the first commit that changes rows. */
  enum Death {
    BEFORE_COMMIT,
    AFTER_COMMIT
  }

  /** As a kill does, it passes every handler of failures. */
  static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  @BeforeEach
  void createWarehouse(@TempDir Path temporary) {
    folder = temporary;
    freshet = new EmbeddedFreshet(folder);
  }

  @AfterEach
  void closeWarehouse() throws InterruptedException {
    stopFollowing();
    freshet.close();
  }

  /** The spec is YAML, without its braces. */
  void define(String spec) {
    String json;
    try {
      json = new YAMLMapper().readTree("{" + spec + "}").toString();
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
    freshet.execute(
        "CALL system.apply_sync_job('SyncJob/job', 'job', '" + json.replace("'", "''") + "')");
  }

  void load() {
    runnerOn(freshet.warehouse()).loadAll();
  }

  void loadAndDie(Death death) {
    Warehouse real = freshet.warehouse();
    Warehouse dying =
        proxy(
            Warehouse.class,
            (method, arguments) ->
                method.getName().equals("begin")
                    ? dying(real.begin(), death)
                    : method.invoke(real, arguments));
    assertThatThrownBy(runnerOn(dying)::loadAll).isInstanceOf(Killed.class);
  }

  /** Starts a runner, and returns its log. */
  List<String> follow() {
    List<String> log = new CopyOnWriteArrayList<>();
    Thread thread = new Thread(() -> runnerOn(freshet.warehouse()).run(log::add));
    followers.add(thread);
    thread.start();
    return log;
  }

  void stopFollowing() throws InterruptedException {
    followers.forEach(Thread::interrupt);
    for (Thread follower : followers) {
      follower.join();
    }
  }

  void resnapshot() {
    try (Transaction transaction = freshet.warehouse().begin()) {
      SyncJobs.requestResnapshot(transaction, "job");
      transaction.commit();
    }
  }

  /** Sorted, with | between values. */
  List<String> rows(String query) {
    return freshet.bag(query).stream()
        .map(row -> String.join("|", row))
        .collect(Collectors.toList());
  }

  String status(String columns) {
    return rows("SELECT " + columns + " FROM system.sync_jobs").get(0);
  }

  static void eventually(ThrowingRunnable assertion) {
    Awaitility.await()
        .atMost(Duration.ofMinutes(2))
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .ignoreExceptionsInstanceOf(FreshetException.class)
        .untilAsserted(assertion);
  }

  private SyncRunner runnerOn(Warehouse warehouse) {
    return new SyncRunner(
        warehouse,
        "job",
        new JobEnvironment(
            ImportFolder.confinedTo(folder),
            ZoneOffset.UTC,
            new RecordExpressions(),
            any -> secret));
  }

  private static Transaction dying(Transaction real, Death death) {
    return proxy(
        Transaction.class,
        (method, arguments) -> {
          if (method.getName().equals("commit")
              && real.current().tables().stream()
                  .anyMatch(table -> table.rowsVersion() > real.base().number())) {
            if (death == Death.AFTER_COMMIT) {
              real.commit();
            }
            throw new Killed();
          }
          return method.invoke(real, arguments);
        });
  }

  private static <T> T proxy(Class<T> type, Calls calls) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> {
              try {
                return calls.answer(method, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }

  private interface Calls {
    Object answer(Method method, Object[] arguments) throws ReflectiveOperationException;
  }
}
