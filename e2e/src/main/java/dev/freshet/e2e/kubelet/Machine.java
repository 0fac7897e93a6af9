package dev.freshet.e2e.kubelet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.SharedInformerFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What all pods share: the API server, the disk and the network. */
final class Machine {
  private final KubernetesClient client;
  private final Path state;
  private final Path commands;
  private final Claims claims;
  private final Network network;
  private final Map<Class<?>, SharedIndexInformer<? extends HasMetadata>> informers =
      new HashMap<>();

  Machine(KubernetesClient client, Path state, Path commands) {
    this.client = client;
    this.state = state;
    this.commands = commands;
    claims = new Claims(client, state.resolve("claims"));
    network = new Network(state.resolve("hosts"));
    SharedInformerFactory factory = client.informers();
    Stream.<Class<? extends HasMetadata>>of(
            Pod.class, Service.class, PersistentVolumeClaim.class, ConfigMap.class, Secret.class)
        .forEach(type -> informers.put(type, factory.sharedIndexInformerFor(type, 0)));
    factory.startAllRegisteredInformers();
  }

  KubernetesClient client() {
    return client;
  }

  Claims claims() {
    return claims;
  }

  Network network() {
    return network;
  }

  /** The folder that stands in for the image. */
  Path commands() {
    return commands;
  }

  Path folder(Pod pod) {
    return state.resolve("pods").resolve(pod.getMetadata().getUid());
  }

  /** Outlives the pod. */
  Path log(Pod pod) {
    ObjectMeta metadata = pod.getMetadata();
    return state
        .resolve("logs")
        .resolve(metadata.getNamespace())
        .resolve(metadata.getName() + ".log");
  }

  <T> List<T> all(Class<T> type) {
    List<?> objects = informers.get(type).getIndexer().list();
    return objects.stream().map(type::cast).collect(Collectors.toCollection(ArrayList::new));
  }

  Optional<Pod> pod(String namespace, String name) {
    return Optional.ofNullable(
        (Pod) informers.get(Pod.class).getIndexer().getByKey(namespace + "/" + name));
  }

  /** An object in the pod's namespace. */
  <T> Optional<T> find(Class<T> type, Pod pod, String name) {
    Object found =
        informers.get(type).getIndexer().getByKey(pod.getMetadata().getNamespace() + "/" + name);
    return Optional.ofNullable(type.cast(found));
  }
}
