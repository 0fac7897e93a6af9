package dev.freshet.server.auth;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.slf4j.LoggerFactory;

/** The server's side of TLS. */
public final class Tls {
  private static final String[] PROTOCOLS = {"TLSv1.3", "TLSv1.2"};
  private static final char[] NO_PASSWORD = {};

  private final Optional<Path> folder;
  private SSLContext context;
  private List<FileTime> loadedFileTimes;

  private Tls(Optional<Path> folder) {
    this.folder = folder;
  }

  /** With a certificate that is made for this process. Clients may also connect without TLS. */
  public static Tls selfSigned() {
    return new Tls(Optional.empty());
  }

  /**
   * With the {@code tls.crt} and {@code tls.key} of a folder, which are read again when they
   * change. Clients must then use TLS.
   */
  public static Tls fromFolder(Path folder) {
    Tls tls = new Tls(Optional.of(folder));
    tls.context();
    return tls;
  }

  public boolean isRequired() {
    return folder.isPresent();
  }

  /** Carries out the handshake. */
  public SSLSocket secure(Socket plain) throws IOException {
    SSLSocket socket = (SSLSocket) context().getSocketFactory().createSocket(plain, null, true);
    socket.setEnabledProtocols(PROTOCOLS);
    socket.startHandshake();
    return socket;
  }

  /** The certificate's hash as RFC 5929 defines it, unless its signature names no hash. */
  public static Optional<byte[]> channelBindingOf(SSLSocket socket) {
    X509Certificate certificate = (X509Certificate) socket.getSession().getLocalCertificates()[0];
    Matcher hash =
        Pattern.compile("(?:MD5|SHA1|SHA(224|256|384|512))with.*")
            .matcher(certificate.getSigAlgName());
    if (!hash.matches()) {
      return Optional.empty();
    }
    try {
      String algorithm = "SHA-" + Objects.requireNonNullElse(hash.group(1), "256");
      return Optional.of(MessageDigest.getInstance(algorithm).digest(certificate.getEncoded()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private synchronized SSLContext context() {
    try {
      List<FileTime> times = folder.isEmpty() ? List.of() : Certificates.fileTimes(folder.get());
      if (!times.equals(loadedFileTimes)) {
        context =
            contextWith(
                folder.isEmpty() ? Certificates.selfSigned() : Certificates.read(folder.get()));
        loadedFileTimes = times;
      }
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      String problem =
          "cannot use tls.crt and tls.key"
              + folder.map(path -> " in " + path).orElse("")
              + ": "
              + e;
      if (context == null) {
        throw new FreshetException(SqlState.IO_ERROR, problem, e);
      }
      LoggerFactory.getLogger(Tls.class).warn("{}; keeping the earlier certificate", problem);
    }
    return context;
  }

  private static SSLContext contextWith(KeyStore.PrivateKeyEntry identity)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setKeyEntry(
        "server", identity.getPrivateKey(), NO_PASSWORD, identity.getCertificateChain());
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, NO_PASSWORD);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), new javax.net.ssl.TrustManager[0], null);
    return context;
  }
}
