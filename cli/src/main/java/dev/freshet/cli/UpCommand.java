package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.cli.console.ConsoleClient;
import dev.freshet.cli.pipeline.Pipeline;
import dev.freshet.cli.pipeline.PipelineApplier;
import dev.freshet.cli.pipeline.SyncThreads;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.Compute;
import dev.freshet.server.Admission;
import dev.freshet.server.SqlServer;
import dev.freshet.server.compute.DailyCompute;
import dev.freshet.server.compute.LocalCompute;
import dev.freshet.server.compute.ServerChores;
import dev.freshet.server.upkeep.UpkeepRounds;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.logical.LogicalRunner;
import dev.freshet.sql.session.Database;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.access.Role;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Apply .sql and .yaml files, keep the tables fresh and serve SQL, with no cluster.")
final class UpCommand extends Subcommand {
  private static final String LOOPBACK = "127.0.0.1";

  @Mixin private WarehouseOption location;
  @Mixin private PortOption port;
  @Mixin private ServingOptions serving;

  @Option(
      names = "--once",
      description = "Stop when everything is up to date, and fail if anything is stalled.")
  private boolean once;

  @Parameters(paramLabel = "PATH", description = "Files, or folders to search for them.")
  private List<Path> paths;

  @Override
  void run(Console console, Termination termination) {
    Pipeline pipeline = Pipeline.read(paths == null ? List.of() : paths);
    Cancellation cancellation = termination.cancellation();
    SyncThreads.Mode mode = once ? SyncThreads.Mode.ONCE : SyncThreads.Mode.FOLLOW;
    try (Warehouse warehouse = location.openOrCreate();
        SyncThreads syncs = new SyncThreads(warehouse, mode, console::remark, cancellation)) {
      Database database = new Database(warehouse, WarehouseOption.scratch());
      database.refresher().foreignAccess().useSecrets(pipeline::secret);
      PipelineApplier applier =
          new PipelineApplier(database, syncs, new ConsoleClient(console), cancellation);
      termination.onRequest(applier::cancelStatement);
      applier.apply(pipeline);
      LocalCompute compute =
          new LocalCompute(
              warehouse, database.refresher(), Set.of(Compute.values()), console::remark);
      List<String> stalled = new ArrayList<>(syncs.stalled());
      DailyCompute daily =
          new DailyCompute(
              warehouse,
              database.refresher(),
              Set.of(Compute.values()),
              cancellation,
              console::remark);
      stalled.addAll(daily.runAll(once ? LogicalRunner::runNow : LogicalRunner::runDue));
      stalled.addAll(compute.refreshAll(cancellation));
      if (!once) {
        serve(
            database,
            console,
            () ->
                ServerChores.run(
                    warehouse,
                    database.refresher(),
                    Set.of(Compute.values()),
                    cancellation,
                    console::remark));
        return;
      }
      new UpkeepRounds(warehouse, Clock.systemUTC(), console::remark).runOne(cancellation);
      if (!stalled.isEmpty()) {
        throw new FreshetException(
            SqlState.NOT_IN_PREREQUISITE_STATE,
            "stalled by the errors above: " + String.join(", ", stalled));
      }
    } catch (FreshetException e) {
      if (once || !termination.isRequested() || e.state() != SqlState.CANCELLED) {
        throw e;
      }
    }
  }

  private void serve(Database database, Console console, Runnable untilStopped) {
    AdminPassword password = AdminPassword.of(location.folder());
    FileAccess files = FileAccess.relativeTo(Path.of(""));
    try (SqlServer server =
        new SqlServer(
            new InetSocketAddress(LOOPBACK, port.port()),
            new Admission(database, files, password.verifier(), serving.tls()),
            serving.limits())) {
      console.println(password.announce());
      console.println(
          String.format(
              "Ready: psql -h %s -p %d -U %s %s",
              LOOPBACK, server.port(), Role.ADMIN_NAME, Database.NAME));
      console.flush();
      untilStopped.run();
    }
  }
}
