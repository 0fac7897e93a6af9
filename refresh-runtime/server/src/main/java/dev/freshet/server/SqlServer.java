package dev.freshet.server;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens for PostgreSQL clients, and gives each that knows a user's password a session. */
public final class SqlServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SqlServer.class);
  private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(3);
  private static final Duration PAUSE_AFTER_FAILED_ACCEPT = Duration.ofMillis(200);

  private final ServerSocket listener;
  private final Admission admission;
  private final MemoryGuard memoryGuard;
  private final ServerLimits limits;
  private final SessionRegistry sessions;
  private final Set<ClientConnection> connections = ConcurrentHashMap.newKeySet();
  private final ExecutorService clientThreads =
      Executors.newCachedThreadPool(daemons("sql-client"));
  private final ScheduledThreadPoolExecutor loginTimer =
      new ScheduledThreadPoolExecutor(1, daemons("sql-login-timer"));
  private final Thread acceptor = daemons("sql-listener").newThread(this::acceptClients);

  /** Takes the address and starts to serve. Port 0 asks for any free port. */
  public SqlServer(InetSocketAddress address, Admission admission, ServerLimits limits) {
    this.admission = admission;
    this.limits = limits;
    sessions = new SessionRegistry(admission, limits);
    listener = listen(address, limits.maxSockets());
    memoryGuard = new MemoryGuard(sessions::stopOldestStatement);
    loginTimer.setRemoveOnCancelPolicy(true);
    acceptor.start();
  }

  private static ServerSocket listen(InetSocketAddress address, int backlog) {
    String failure = "cannot listen on " + address.getHostString() + ":" + address.getPort() + ": ";
    if (address.isUnresolved()) {
      throw new FreshetException(SqlState.IO_ERROR, failure + "unknown host");
    }
    try {
      return new ServerSocket(address.getPort(), backlog, address.getAddress());
    } catch (IOException e) {
      throw new FreshetException(
          SqlState.IO_ERROR, failure + e.getMessage() + "; choose another port", e);
    }
  }

  public int port() {
    return listener.getLocalPort();
  }

  private void acceptClients() {
    while (!listener.isClosed()) {
      try {
        admit(listener.accept());
      } catch (IOException | OutOfMemoryError e) {
        if (!listener.isClosed()) {
          LOG.warn("Could not accept a client: {}", e.getMessage());
          LockSupport.parkNanos(PAUSE_AFTER_FAILED_ACCEPT.toNanos());
        }
      }
    }
  }

  private void admit(Socket socket) {
    ClientConnection connection = new ClientConnection(socket, admission, sessions, limits);
    if (connections.size() >= limits.maxSockets()) {
      connection.abort();
      return;
    }
    connections.add(connection);
    Future<?> loginTimeout =
        loginTimer.schedule(
            connection::abort, limits.loginTimeout().toMillis(), TimeUnit.MILLISECONDS);
    clientThreads.execute(
        () -> {
          try {
            connection.serve(loginTimeout);
          } finally {
            connections.remove(connection);
          }
        });
  }

  /** Cancels running statements, rolls back open transactions and tells every client why. */
  @Override
  public void close() {
    try {
      listener.close();
      acceptor.join();
      FreshetException reason =
          new FreshetException(SqlState.SHUTTING_DOWN, "the server is shutting down");
      connections.forEach(connection -> connection.dismiss(reason));
      sessions.cancelAll();
      clientThreads.shutdown();
      if (!clientThreads.awaitTermination(SHUTDOWN_GRACE.toMillis(), TimeUnit.MILLISECONDS)) {
        connections.forEach(ClientConnection::abort);
        sessions.cancelAll();
        clientThreads.awaitTermination(SHUTDOWN_GRACE.toMillis(), TimeUnit.MILLISECONDS);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      connections.forEach(ClientConnection::abort);
      Thread.currentThread().interrupt();
    } finally {
      loginTimer.shutdownNow();
      memoryGuard.close();
    }
  }

  private static ThreadFactory daemons(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
