package dev.freshet.e2e.sync;

import dev.freshet.e2e.support.KafkaBroker;
import dev.freshet.e2e.support.MariaDbServer;
import dev.freshet.e2e.support.PostgresServer;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Starts each kind of server when a test first asks for it, and stops them after the last test. */
public final class SourceServers implements ParameterResolver {
  private static final Map<Class<?>, Callable<AutoCloseable>> STARTERS =
      Map.of(
          KafkaBroker.class, KafkaBroker::new,
          MariaDbServer.class, MariaDbServer::new,
          PostgresServer.class,
              () ->
                  new PostgresServer(
                      "wal_level=logical",
                      "max_replication_slots=64",
                      "max_wal_senders=32",
                      "fsync=off",
                      "ssl=on"));

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return STARTERS.containsKey(parameter.getParameter().getType());
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> kind = parameter.getParameter().getType();
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.create(SourceServers.class))
        .getOrComputeIfAbsent(kind, Running::new, Running.class)
        .server;
  }

  private static final class Running implements ExtensionContext.Store.CloseableResource {
    private final AutoCloseable server;

    Running(Class<?> kind) {
      try {
        server = STARTERS.get(kind).call();
      } catch (Exception e) {
        throw new IllegalStateException("cannot start " + kind.getSimpleName(), e);
      }
    }

    @Override
    public void close() throws Exception {
      server.close();
    }
  }
}
