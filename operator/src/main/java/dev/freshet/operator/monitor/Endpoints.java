package dev.freshet.operator.monitor;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.prometheus.client.exporter.common.TextFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Serves {@code /healthz} and {@code /metrics}, also while this process waits to lead. */
public final class Endpoints implements AutoCloseable {
  private final HttpServer server;
  private final ExecutorService threads = Executors.newFixedThreadPool(2);
  private volatile Supplier<Optional<String>> trouble = Optional::empty;
  private volatile Supplier<Metrics> metrics = Metrics::ofStandby;

  public Endpoints(InetSocketAddress address) {
    try {
      server = HttpServer.create(address, 0);
    } catch (IOException e) {
      throw new IllegalStateException("cannot listen on " + address + ": " + e.getMessage(), e);
    }
    server.createContext("/healthz", this::answerProbe);
    server.createContext("/metrics", this::answerScrape);
    server.setExecutor(threads);
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  /** From now on, the probe fails whenever there is trouble. */
  public void lead(Supplier<Optional<String>> newTrouble, Supplier<Metrics> newMetrics) {
    trouble = newTrouble;
    metrics = newMetrics;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }

  private void answerProbe(HttpExchange exchange) throws IOException {
    Optional<String> found = trouble.get();
    send(
        exchange,
        found.isEmpty() ? HttpURLConnection.HTTP_OK : HttpURLConnection.HTTP_UNAVAILABLE,
        found.orElse("ok") + "\n");
  }

  private void answerScrape(HttpExchange exchange) throws IOException {
    StringWriter text = new StringWriter();
    TextFormat.write004(text, Collections.enumeration(metrics.get().families()));
    send(exchange, HttpURLConnection.HTTP_OK, text.toString());
  }

  private static void send(HttpExchange exchange, int code, String text) throws IOException {
    byte[] body = text.getBytes(StandardCharsets.UTF_8);
    exchange.getResponseHeaders().set("Content-Type", TextFormat.CONTENT_TYPE_004);
    exchange.sendResponseHeaders(code, body.length);
    try (OutputStream stream = exchange.getResponseBody()) {
      // The server keeps a buffer as large as the largest write for each connection.
      new ByteArrayInputStream(body).transferTo(stream);
    }
  }
}
