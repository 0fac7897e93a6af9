package dev.freshet.e2e.kubelet;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The two requests that the API server passes on to a kubelet here: logs, and a forwarded port. */
final class KubeletApi {
  private static final Logger LOG = LoggerFactory.getLogger(KubeletApi.class);
  private static final Pattern REQUEST =
      Pattern.compile("GET /(containerLogs|portForward)/([^/]+)/([^/?]+)(\\S*) .*");
  private static final Pattern PORT = Pattern.compile("port=(\\d+)");
  private static final Duration FOLLOW_INTERVAL = Duration.ofMillis(200);

  private final Machine machine;
  private final Path state;

  KubeletApi(Machine machine, Path state) {
    this.machine = machine;
    this.state = state;
  }

  /** Gives its port on loopback. Only a holder of one of the cluster's certificates is served. */
  int start() throws IOException, GeneralSecurityException {
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(
        SSLUtils.keyManagers(
            null,
            state + "/server.crt",
            null,
            state + "/server.key",
            "RSA",
            "changeit",
            null,
            null),
        SSLUtils.trustManagers(null, state + "/ca.crt", false, null, null),
        null);
    SSLServerSocket server =
        (SSLServerSocket)
            tls.getServerSocketFactory()
                .createServerSocket(0, 0, InetAddress.getByName("127.0.0.1"));
    server.setNeedClientAuth(true);
    inBackground(
        () -> {
          while (!server.isClosed()) {
            Socket socket = server.accept();
            inBackground(() -> answer(socket));
          }
        });
    return server.getLocalPort();
  }

  /** Work on a connection. */
  interface Exchange {
    void run() throws IOException;
  }

  static void inBackground(Exchange exchange) {
    Thread thread =
        new Thread(
            () -> {
              try {
                exchange.run();
              } catch (IOException e) {
                LOG.debug("A connection has ended", e);
              }
            });
    thread.setDaemon(true);
    thread.start();
  }

  private void answer(Socket socket) throws IOException {
    try (socket) {
      String head = readHead(socket.getInputStream());
      Matcher request = REQUEST.matcher(head.lines().findFirst().orElse(""));
      Optional<Pod> pod =
          request.matches() ? machine.pod(request.group(2), request.group(3)) : Optional.empty();
      Matcher port = PORT.matcher(head);
      if (pod.isPresent() && request.group(1).equals("containerLogs")) {
        sendLog(pod.get(), request.group(4).contains("follow=true"), socket.getOutputStream());
      } else if (pod.isPresent() && port.find()) {
        new ForwardedPort(socket)
            .serve(head, pod.get().getStatus().getPodIP(), Integer.parseInt(port.group(1)));
      } else {
        send(
            socket.getOutputStream(),
            "HTTP/1.0 501 Not Implemented\r\n\r\nThe pod runner does not support this request.");
      }
    }
  }

  private void sendLog(Pod pod, boolean follow, OutputStream out) throws IOException {
    send(out, "HTTP/1.0 200 OK\r\nContent-Type: text/plain\r\n\r\n");
    ObjectMeta metadata = pod.getMetadata();
    int sent = 0;
    boolean goesOn = true;
    while (goesOn) {
      goesOn =
          follow
              && machine
                  .pod(metadata.getNamespace(), metadata.getName())
                  .filter(now -> "Running".equals(now.getStatus().getPhase()))
                  .isPresent();
      byte[] bytes =
          Files.exists(machine.log(pod)) ? Files.readAllBytes(machine.log(pod)) : new byte[0];
      String log =
          new String(bytes, StandardCharsets.UTF_8).replaceAll(ContainerCommand.JVM_NOTE, "");
      send(out, log.substring(Math.min(sent, log.length())));
      sent = log.length();
      LockSupport.parkNanos(goesOn ? FOLLOW_INTERVAL.toNanos() : 0);
    }
  }

  static void send(OutputStream out, String text) throws IOException {
    out.write(text.getBytes(StandardCharsets.UTF_8));
    out.flush();
  }

  private static String readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    for (int next; head.indexOf("\r\n\r\n", head.length() - 4) < 0 && (next = in.read()) >= 0; ) {
      head.append((char) next);
    }
    return head.toString();
  }
}
