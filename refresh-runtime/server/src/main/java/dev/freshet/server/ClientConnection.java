package dev.freshet.server;

import dev.freshet.data.error.FreshetException;
import dev.freshet.server.query.Conversation;
import dev.freshet.server.wire.ConnectionLost;
import dev.freshet.server.wire.MessageReader;
import dev.freshet.server.wire.MessageWriter;
import dev.freshet.server.wire.Severity;
import dev.freshet.sql.session.Session;
import dev.freshet.storage.access.Role;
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
  private final Admission admission;
  private final SessionRegistry sessions;
  private final ServerLimits limits;
  private volatile FreshetException dismissal;

  ClientConnection(
      Socket socket, Admission admission, SessionRegistry sessions, ServerLimits limits) {
    this.socket = socket;
    this.admission = admission;
    this.sessions = sessions;
    this.limits = limits;
  }

  /** Serves the client on the calling thread, and cancels the timeout once it has logged in. */
  void serve(Future<?> loginTimeout) {
    try (socket) {
      Link link = new Link(socket, admission.tls);
      try {
        Login login = new Login(link, admission, sessions);
        Optional<Role> user = login.run();
        loginTimeout.cancel(false);
        user.ifPresent(role -> converse(link, role, login.settings()));
      } catch (FreshetException e) {
        sayFarewell(link.writer(), e);
      } catch (ConnectionLost e) {
        e.farewell()
            .or(() -> Optional.ofNullable(dismissal))
            .ifPresent(why -> sayFarewell(link.writer(), why));
      }
    } catch (IOException | ConnectionLost e) {
      LOG.debug("Lost the client at {}", socket.getRemoteSocketAddress(), e);
    } finally {
      loginTimeout.cancel(false);
    }
  }

  private void converse(Link link, Role user, Map<String, String> settings) {
    MessageReader reader = link.reader();
    MessageWriter writer = link.writer();
    long key = sessions.open(user);
    try (Session session = sessions.find(key).orElseThrow()) {
      settings.forEach(session.settings()::setDefault);
      reader.limitTo(limits.maxMessageBytes());
      writer.begin('K').putInt((int) (key >> Integer.SIZE)).putInt((int) key).end();
      new Conversation(reader, writer, session, link::limitWaits).run();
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
