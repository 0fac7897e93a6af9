package dev.freshet.operator.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientsTest {
  @Test
  void eachRequestIsSentOnceWithTheTokenOfTheMoment(@TempDir Path folder) throws IOException {
    List<String> credentials = new CopyOnWriteArrayList<>();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          credentials.add(exchange.getRequestHeaders().getFirst("Authorization"));
          exchange.sendResponseHeaders(HttpURLConnection.HTTP_NOT_FOUND, -1);
          exchange.close();
        });
    server.start();
    Config config = Config.empty();
    config.setMasterUrl("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    Path token = Files.createFile(folder.resolve("token"));
    try (KubernetesClient client = Clients.connect(config, token)) {
      for (String value : List.of("first", "second")) {
        Files.writeString(token, value + "\n");
        assertThat(client.apps().deployments().inNamespace("shop").withName("absent").get())
            .isNull();
      }
    } finally {
      server.stop(0);
    }
    assertThat(credentials).containsExactly("Bearer first", "Bearer second");
  }
}
