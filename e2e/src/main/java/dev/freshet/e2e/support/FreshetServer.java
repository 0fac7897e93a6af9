package dev.freshet.e2e.support;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** {@code bin/freshet serve} in a process of its own. Nothing refreshes unless it is asked to. */
public final class FreshetServer implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(3);

  private final String password = UUID.randomUUID().toString();
  private final int port = Commands.freePort();
  private final Process process;

  public FreshetServer(Path warehouse) throws IOException, InterruptedException {
    this(Commands.freshet("serve", "--warehouse", warehouse, "--host", "127.0.0.1"));
  }

  /** {@code bin/freshet up} instead, which keeps a pipeline's tables fresh. */
  public static FreshetServer up(Path warehouse, Path pipeline)
      throws IOException, InterruptedException {
    return new FreshetServer(Commands.freshet("up", pipeline, "--warehouse", warehouse));
  }

  private FreshetServer(List<String> command) throws IOException, InterruptedException {
    command.addAll(List.of("--port", Integer.toString(port)));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("FRESHET_ADMIN_PASSWORD", password);
    process = builder.start();
    Instant deadline = Instant.now().plus(START_LIMIT);
    while (!acceptsLogins()) {
      if (process.waitFor(100, TimeUnit.MILLISECONDS) || Instant.now().isAfter(deadline)) {
        close();
        throw new IOException("freshet serve did not start");
      }
    }
  }

  private boolean acceptsLogins() {
    try {
      connect().close();
      return true;
    } catch (SQLException notYet) {
      return false;
    }
  }

  public Connection connect() throws SQLException {
    return endpoint().connect();
  }

  public Endpoint endpoint() {
    return new Endpoint(port, "freshet", "admin", password);
  }

  public long pid() {
    return process.pid();
  }

  /** Kills the server outright, which must lose nothing that it has acknowledged. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
