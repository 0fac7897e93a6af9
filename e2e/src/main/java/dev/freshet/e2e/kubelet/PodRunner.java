package dev.freshet.e2e.kubelet;

import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.DefaultKubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the pods that the scheduler has placed, until it is stopped. */
public final class PodRunner {
  private static final Logger LOG = LoggerFactory.getLogger(PodRunner.class);
  private static final List<String> NODES = List.of("node-a", "node-b");
  private static final long TICK_MILLIS = 100;

  private final Machine machine;
  private final Map<String, PodWorker> workers = new HashMap<>();

  private PodRunner(Machine machine) {
    this.machine = machine;
  }

  /** Takes the cluster's state folder, and the folder that holds the image's commands. */
  public static void main(String[] arguments) throws IOException, GeneralSecurityException {
    // The client's threads would keep a runner alive that had failed to start.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              LOG.error("Could not start", failure);
              System.exit(1);
            });
    Path state = Path.of(arguments[0]);
    KubernetesClient client = connect(state.resolve("kubeconfig"));
    Machine machine = new Machine(client, state, Path.of(arguments[1]));
    int port = new KubeletApi(machine, state).start();
    NODES.forEach(name -> register(client, name, port));
    PodRunner runner = new PodRunner(machine);
    ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    clock.scheduleWithFixedDelay(runner::tick, 0, TICK_MILLIS, TimeUnit.MILLISECONDS);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> runner.stop(clock)));
  }

  /** A client of the cluster in this file only: nothing is taken from the environment. */
  public static KubernetesClient connect(Path kubeconfig) throws IOException {
    System.setProperty(Config.KUBERNETES_DISABLE_AUTO_CONFIG_SYSTEM_PROPERTY, "true");
    return new DefaultKubernetesClient(Config.fromKubeconfig(Files.readString(kubeconfig)));
  }

  private static void register(KubernetesClient client, String name, int port) {
    Map<String, Quantity> capacity =
        Map.of(
            "cpu", new Quantity("16"), "memory", new Quantity("64Gi"), "pods", new Quantity("500"));
    client
        .nodes()
        .create(
            new NodeBuilder()
                .withNewMetadata()
                .withName(name)
                .addToLabels("kubernetes.io/hostname", name)
                .endMetadata()
                .withNewStatus()
                .addNewAddress("127.0.0.1", "InternalIP")
                .withNewDaemonEndpoints()
                .withNewKubeletEndpoint(port)
                .endDaemonEndpoints()
                .withCapacity(capacity)
                .withAllocatable(capacity)
                .addNewCondition()
                .withType("Ready")
                .withStatus("True")
                .endCondition()
                .endStatus()
                .build());
  }

  private synchronized void stop(ScheduledExecutorService clock) {
    clock.shutdownNow();
    workers.values().forEach(PodWorker::kill);
  }

  private synchronized void tick() {
    List<Pod> pods = machine.all(Pod.class);
    pods.removeIf(pod -> pod.getSpec().getNodeName() == null);
    Set<String> vanished = new HashSet<>(workers.keySet());
    for (Pod pod : pods) {
      String uid = pod.getMetadata().getUid();
      vanished.remove(uid);
      PodWorker worker = workers.computeIfAbsent(uid, key -> new PodWorker(machine, pod));
      attempt(() -> worker.sync(pod, Instant.now()));
    }
    vanished.forEach(uid -> attempt(workers.remove(uid)::discard));
    attempt(() -> machine.claims().provision(machine.all(PersistentVolumeClaim.class)));
    attempt(() -> machine.network().publish(machine.all(Service.class), pods));
  }

  private interface Step {
    void run() throws IOException;
  }

  private static void attempt(Step step) {
    try {
      step.run();
    } catch (IOException | RuntimeException e) {
      LOG.warn("A step failed; the next tick tries again", e);
    }
  }
}
