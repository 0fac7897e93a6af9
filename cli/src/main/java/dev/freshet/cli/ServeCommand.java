package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.refresh.Compute;
import dev.freshet.server.Admission;
import dev.freshet.server.SqlServer;
import dev.freshet.server.compute.ServerChores;
import dev.freshet.sql.access.ScramVerifier;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.session.Database;
import dev.freshet.storage.Warehouse;
import dev.freshet.sync.ImportFolder;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Serve SQL, and refresh the tables whose compute is Local. For a Warehouse's pod.")
final class ServeCommand extends Subcommand {
  @Mixin private WarehouseOption location;
  @Mixin private PortOption port;
  @Mixin private ServingOptions serving;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      defaultValue = "127.0.0.1",
      description = "The address to listen on.")
  private String host;

  @Option(
      names = "--import",
      paramLabel = "DIR",
      description = "The only folder that COPY and foreign tables may read.")
  private Path importFolder;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "Set the warehouse's time zone.")
  private String timeZone;

  @Option(
      names = "--refresh-all",
      description = "Also refresh the tables whose compute is Serverless.")
  private boolean refreshAll;

  @Override
  void run(Console console, Termination termination) {
    ScramVerifier password = AdminPassword.requireFromEnvironment();
    FileAccess files =
        importFolder == null ? FileAccess.none() : FileAccess.readingInside(importFolder);
    try (Warehouse warehouse = location.openOrCreate()) {
      Database database = new Database(warehouse, WarehouseOption.scratch());
      ImportFolder imports =
          importFolder == null ? ImportFolder.none() : ImportFolder.confinedTo(importFolder);
      database.refresher().foreignAccess().usePaths(imports::resolve);
      Optional.ofNullable(timeZone).ifPresent(database::setTimeZone);
      try (SqlServer server =
          new SqlServer(
              new InetSocketAddress(host, port.port()),
              new Admission(database, files, password, serving.tls()),
              serving.limits())) {
        console.remark("Serving SQL on " + host + ":" + server.port());
        Set<Compute> served = refreshAll ? Set.of(Compute.values()) : Set.of(Compute.LOCAL);
        ServerChores.run(
            warehouse, database.refresher(), served, termination.cancellation(), console::remark);
      }
    }
  }
}
