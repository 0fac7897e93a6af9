package dev.freshet.e2e.kubelet;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Probe;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Instant;

/** Takes one pod, of one container, through its life: start, probe, restart, stop. */
final class PodWorker {
  private static final int LONGEST_BACK_OFF_SECONDS = 30;
  private static final int PROBE_TIMEOUT_MILLIS = 100;
  private static final int MAX_MESSAGE_BYTES = 2048;

  private final Machine machine;
  private final Pod firstSeen;
  private final Container container;
  private final PodVolumes volumes;
  private final String address;
  private final PodReport report;
  private Process process;
  private Instant startAt = Instant.MIN;
  private Instant killAt;

  PodWorker(Machine machine, Pod pod) {
    this.machine = machine;
    firstSeen = pod;
    container = pod.getSpec().getContainers().get(0);
    volumes = new PodVolumes(machine, pod);
    address = machine.network().newAddress();
    report = new PodReport(machine.client(), container, address);
  }

  void sync(Pod pod, Instant now) throws IOException {
    if (pod.getMetadata().getDeletionTimestamp() != null) {
      terminate(pod, now);
      return;
    }
    try {
      if (process != null && !process.isAlive()) {
        ended(pod, now);
      } else if (process != null) {
        if (!report.isReady() && passesProbe()) {
          report.ready();
        }
        volumes.prepare(container);
      } else if (!now.isBefore(startAt)) {
        start(pod, now);
      }
    } catch (CannotStart obstacle) {
      if (process == null) {
        report.waiting(obstacle.reason(), obstacle.getMessage());
      }
    }
    report.publish(pod);
  }

  void kill() {
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
    }
  }

  /** For a pod that the API server no longer has. */
  void discard() throws IOException {
    kill();
    machine.claims().detach(firstSeen);
    if (Files.exists(machine.folder(firstSeen))) {
      PodVolumes.deleteTree(machine.folder(firstSeen));
    }
  }

  private void start(Pod pod, Instant now) throws CannotStart, IOException {
    if (pod.getSpec().getContainers().size() + pod.getSpec().getInitContainers().size() > 1) {
      throw CannotStart.configuration("the pod runner supports one container in a pod");
    }
    Files.createDirectories(machine.folder(pod));
    Files.createDirectories(machine.log(pod).getParent());
    volumes.prepare(container);
    process =
        new ContainerCommand(machine, pod, volumes, address)
            .build(container)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(machine.log(pod).toFile()))
            .start();
    process.getOutputStream().close();
    report.running(process.pid(), now);
  }

  private void ended(Pod pod, Instant now) throws IOException {
    int exitCode = process.exitValue();
    process = null;
    boolean wantsLog =
        exitCode != 0 && "FallbackToLogsOnError".equals(container.getTerminationMessagePolicy());
    report.terminated(exitCode, wantsLog ? endOfLog(pod) : null, now);
    String policy = pod.getSpec().getRestartPolicy();
    if (policy.equals("Always") || policy.equals("OnFailure") && exitCode != 0) {
      startAt = now.plusSeconds(Math.min(report.backOff(), LONGEST_BACK_OFF_SECONDS));
    } else {
      startAt = Instant.MAX;
      machine.claims().detach(pod);
    }
  }

  private void terminate(Pod pod, Instant now) {
    if (process == null || !process.isAlive()) {
      machine.claims().detach(pod);
      machine.client().resource(pod).withGracePeriod(0).delete();
    } else if (killAt == null) {
      killAt = now.plusSeconds(pod.getMetadata().getDeletionGracePeriodSeconds());
      process.destroy();
    } else if (now.isAfter(killAt)) {
      kill();
    }
  }

  private boolean passesProbe() throws IOException {
    Probe probe = container.getReadinessProbe();
    if (probe == null) {
      return true;
    }
    if (probe.getHttpGet() != null) {
      return answersOk(probe.getHttpGet().getPort(), probe.getHttpGet().getPath());
    }
    IntOrString port = probe.getTcpSocket().getPort();
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(address, port.getIntVal()), PROBE_TIMEOUT_MILLIS);
      return true;
    } catch (ConnectException | SocketTimeoutException notListening) {
      return false;
    }
  }

  private boolean answersOk(IntOrString port, String path) throws IOException {
    HttpURLConnection request =
        (HttpURLConnection)
            new URL("http", address, port.getIntVal(), path).openConnection(Proxy.NO_PROXY);
    request.setConnectTimeout(PROBE_TIMEOUT_MILLIS);
    request.setReadTimeout(5 * PROBE_TIMEOUT_MILLIS);
    try {
      return request.getResponseCode() == HttpURLConnection.HTTP_OK;
    } catch (ConnectException | SocketTimeoutException notAnswering) {
      return false;
    } finally {
      request.disconnect();
    }
  }

  /** Without the JVM's note about the options that the runner gave it. */
  private String endOfLog(Pod pod) throws IOException {
    byte[] log = Files.readAllBytes(machine.log(pod));
    int length = Math.min(log.length, MAX_MESSAGE_BYTES);
    return new String(log, log.length - length, length, StandardCharsets.UTF_8)
        .replaceAll(ContainerCommand.JVM_NOTE, "");
  }
}
