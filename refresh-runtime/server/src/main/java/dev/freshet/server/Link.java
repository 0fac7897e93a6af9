package dev.freshet.server;

import dev.freshet.server.auth.Tls;
import dev.freshet.server.wire.ConnectionLost;
import dev.freshet.server.wire.MessageReader;
import dev.freshet.server.wire.MessageWriter;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Optional;
import javax.net.ssl.SSLSocket;

/** The streams to one client, which change when it asks for TLS. */
final class Link {
  private final Socket plain;
  private final Tls tls;
  private Optional<SSLSocket> secured = Optional.empty();
  private MessageReader reader;
  private MessageWriter writer;

  Link(Socket plain, Tls tls) throws IOException {
    this.plain = plain;
    this.tls = tls;
    plain.setTcpNoDelay(true);
    plain.setKeepAlive(true);
    use(plain);
  }

  private void use(Socket socket) throws IOException {
    reader = new MessageReader(socket.getInputStream(), ServerLimits.MAX_LOGIN_MESSAGE_BYTES);
    writer = new MessageWriter(socket.getOutputStream());
  }

  /**
   * Whatever came before the handshake is dropped with the old reader, as anyone may have sent it.
   */
  void startTls() throws IOException {
    writer.answerEncryptionRequest('S');
    secured = Optional.of(tls.secure(plain));
    use(secured.get());
  }

  boolean isSecured() {
    return secured.isPresent();
  }

  Optional<byte[]> certificateHash() {
    return secured.flatMap(Tls::channelBindingOf);
  }

  /** Makes each read fail after so long; zero for never. */
  void limitWaits(Duration limit) {
    try {
      plain.setSoTimeout((int) limit.toMillis());
    } catch (java.net.SocketException e) {
      throw new ConnectionLost(e);
    }
  }

  MessageReader reader() {
    return reader;
  }

  MessageWriter writer() {
    return writer;
  }
}
