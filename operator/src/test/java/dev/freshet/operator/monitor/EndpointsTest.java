package dev.freshet.operator.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.crds.FreshetResource;
import dev.freshet.operator.Fixtures;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URL;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EndpointsTest {
  private final Watchdog watchdog = new Watchdog();
  private final List<FreshetResource<?, ?>> resources =
      new ArrayList<>(List.of(Fixtures.table("a", "")));
  private final Map<String, Instant> links = new HashMap<>();
  private volatile Instant now = Fixtures.NOW;

  private static int probe(Endpoints endpoints) throws IOException {
    URL url = new URL("http", "127.0.0.1", endpoints.port(), "/healthz");
    return ((HttpURLConnection) url.openConnection()).getResponseCode();
  }

  @Test
  void theProbeFailsWhileAResourceOrALinkGetsNoAttention() throws IOException {
    try (Endpoints endpoints = new Endpoints(new InetSocketAddress("127.0.0.1", 0))) {
      assertThat(probe(endpoints)).as("a standby").isEqualTo(200);
      endpoints.lead(() -> watchdog.overdue(resources, links, now), Metrics::ofStandby);
      assertThat(probe(endpoints)).isEqualTo(200);

      now = now.plusSeconds(301);
      assertThat(probe(endpoints)).isEqualTo(503);
      watchdog.reconciled(resources.get(0), now);
      assertThat(probe(endpoints)).isEqualTo(200);

      links.put("link", now);
      resources.clear();
      now = now.plusSeconds(301);
      assertThat(probe(endpoints)).isEqualTo(503);
      links.clear();
      assertThat(probe(endpoints)).as("what was deleted needs nothing").isEqualTo(200);
    }
  }
}
