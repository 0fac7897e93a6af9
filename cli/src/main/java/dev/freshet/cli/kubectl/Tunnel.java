package dev.freshet.cli.kubectl;

import dev.freshet.cli.console.TextTable;
import dev.freshet.cli.report.Queries;
import dev.freshet.crds.Warehouse;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.model.Labels;
import dev.freshet.operator.model.PodTemplates;
import dev.freshet.operator.model.WarehouseObjects;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.PortForward;
import io.fabric8.kubernetes.client.dsl.PodResource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.postgresql.Driver;

/** A SQL connection to a warehouse's server, as its administrator, through the API server. */
final class Tunnel implements Queries, AutoCloseable {
  final Connection connection;
  private final CompletableFuture<PortForward> forward;

  /** The client's own local port would listen on every interface; this one takes one connection. */
  Tunnel(Site site, Warehouse warehouse) throws IOException, SQLException {
    Pod server =
        site.newestPod(Labels.server(warehouse))
            .filter(pod -> "Running".equals(pod.getStatus().getPhase()))
            .orElseThrow(
                () ->
                    Site.error(
                        "the server of Warehouse "
                            + warehouse.name()
                            + " is not running: see 'kubectl freshet status'"));
    Properties settings = new Properties();
    settings.setProperty("user", WarehouseObjects.ADMIN_USER);
    settings.setProperty(
        "password",
        WarehouseObjects.password(
                site.client
                    .secrets()
                    .inNamespace(site.namespace)
                    .withName(WarehouseObjects.secretName(warehouse))
                    .require())
            .orElse(""));
    settings.setProperty("loginTimeout", "30");
    try (ServerSocketChannel door =
        ServerSocketChannel.open().bind(new InetSocketAddress("127.0.0.1", 0))) {
      forward = CompletableFuture.supplyAsync(() -> forward(door, site.api(server)));
      connection = connect(door.socket().getLocalPort(), settings);
    }
  }

  private static PortForward forward(ServerSocketChannel door, PodResource<Pod> server) {
    try {
      SocketChannel channel = door.accept();
      return server.portForward(PodTemplates.SQL_PORT, channel, channel);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Connection connect(int port, Properties settings) {
    try {
      return new Driver().connect("jdbc:postgresql://127.0.0.1:" + port + "/freshet", settings);
    } catch (SQLException e) {
      throw Site.error(
          "cannot log in to the server, which takes the right to use pods/portforward: "
              + SqlFailure.of(e).getMessage());
    }
  }

  @Override
  public TextTable query(String sql, String... parameters) {
    try (PreparedStatement statement =
        connection.prepareStatement(parameters.length == 0 ? sql : sql.replaceAll("\\$\\d", "?"))) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      try (ResultSet rows = statement.executeQuery()) {
        return TextTable.of(rows);
      }
    } catch (SQLException e) {
      throw Site.error(e);
    }
  }

  @Override
  public void close() throws SQLException, IOException {
    connection.close();
    forward.join().close();
  }
}
