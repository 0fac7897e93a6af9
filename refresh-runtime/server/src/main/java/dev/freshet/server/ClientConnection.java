package dev.freshet.server;

import dev.freshet.data.error.FreshetException;
import dev.freshet.server.auth.ScramVerifier;
import dev.freshet.server.query.Conversation;
import dev.freshet.server.wire.ConnectionLost;
import dev.freshet.server.wire.MessageReader;
import dev.freshet.server.wire.MessageWriter;
import dev.freshet.server.wire.Severity;
import dev.freshet.sql.session.Session;
import java.io.IOException;
import java.net.Socket;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's socket, from login until either side ends it. */
final class ClientConnection {
  private static final Logger LOG = LoggerFactory.getLogger(ClientConnection.class);

  private final Socket socket;
  private final ScramVerifier password;
  private final SessionRegistry sessions;
  private final ServerLimits limits;
  private volatile FreshetException dismissal;

  ClientConnection(
      Socket socket, ScramVerifier password, SessionRegistry sessions, ServerLimits limits) {
    this.socket = socket;
    this.password = password;
    this.sessions = sessions;
    this.limits = limits;
  }

  /** Serves the client on the calling thread, and cancels the timeout once it has logged in. */
  void serve(Future<?> loginTimeout) {
    try (socket) {
      socket.setTcpNoDelay(true);
      socket.setKeepAlive(true);
      MessageWriter writer = new MessageWriter(socket.getOutputStream());
      MessageReader reader =
          new MessageReader(socket.getInputStream(), ServerLimits.MAX_LOGIN_MESSAGE_BYTES);
      try {
        Optional<Map<String, String>> settings =
            new Login(reader, writer, password, sessions).run();
        loginTimeout.cancel(false);
        settings.ifPresent(requested -> converse(reader, writer, requested));
      } catch (FreshetException e) {
        sayFarewell(writer, e);
      } catch (ConnectionLost e) {
        e.farewell()
            .or(() -> Optional.ofNullable(dismissal))
            .ifPresent(why -> sayFarewell(writer, why));
      }
    } catch (IOException | ConnectionLost e) {
      LOG.debug("Lost the client at {}", socket.getRemoteSocketAddress(), e);
    } finally {
      loginTimeout.cancel(false);
    }
  }

  private void converse(MessageReader reader, MessageWriter writer, Map<String, String> settings) {
    long key = sessions.open();
    try (Session session = sessions.find(key).orElseThrow()) {
      settings.forEach(session.settings()::setDefault);
      reader.limitTo(limits.maxMessageBytes());
      writer.begin('K').putInt((int) (key >> Integer.SIZE)).putInt((int) key).end();
      new Conversation(reader, writer, session).run();
    } finally {
      sessions.forget(key);
    }
  }

  private static void sayFarewell(MessageWriter writer, FreshetException reason) {
    Severity.FATAL.report(writer, reason);
    writer.flush();
  }

  /** From any thread: ends the connection at its next read, and tells the client why. */
  void dismiss(FreshetException reason) {
    dismissal = reason;
    try {
      socket.shutdownInput();
    } catch (IOException e) {
      LOG.debug("The client has left already", e);
    }
  }

  /** From any thread: hangs up, which also frees a thread that is writing to a stalled client. */
  void abort() {
    try {
      socket.close();
    } catch (IOException e) {
      LOG.debug("Could not close a client's socket", e);
    }
  }
}
