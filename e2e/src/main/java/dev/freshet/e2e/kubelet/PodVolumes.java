package dev.freshet.e2e.kubelet;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapVolumeSource;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretProjection;
import io.fabric8.kubernetes.api.model.SecretVolumeSource;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A pod's volumes as folders. Nothing is mounted: paths in its command are translated instead. */
final class PodVolumes {
  private final Machine machine;
  private final Pod pod;
  private final Map<String, ProjectedFolder> projections = new HashMap<>();
  private final Map<String, Path> byMountPath = new TreeMap<>(Comparator.reverseOrder());

  PodVolumes(Machine machine, Pod pod) {
    this.machine = machine;
    this.pod = pod;
  }

  static void deleteTree(Path top) throws IOException {
    try (Stream<Path> paths = Files.walk(top)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).collect(Collectors.toList())) {
        Files.delete(path);
      }
    }
  }

  /** Makes the folders, or brings them up to date with their ConfigMaps and Secrets. */
  void prepare(Container container) throws CannotStart, IOException {
    Map<String, Path> byName = new HashMap<>();
    for (Volume volume : pod.getSpec().getVolumes()) {
      byName.put(volume.getName(), folderOf(volume));
    }
    container
        .getVolumeMounts()
        .forEach(mount -> byMountPath.put(mount.getMountPath(), byName.get(mount.getName())));
  }

  /** Where the text leads on this machine, if it is a path inside a volume. */
  Optional<String> translate(String text) {
    return byMountPath.keySet().stream()
        .filter(mount -> text.equals(mount) || text.startsWith(mount + "/"))
        .findFirst()
        .map(mount -> byMountPath.get(mount) + text.substring(mount.length()));
  }

  private Path folderOf(Volume volume) throws CannotStart, IOException {
    if (volume.getPersistentVolumeClaim() != null) {
      String name = volume.getPersistentVolumeClaim().getClaimName();
      return machine
          .claims()
          .attach(
              machine
                  .find(PersistentVolumeClaim.class, pod, name)
                  .orElseThrow(() -> CannotStart.volume("no claim " + name)),
              pod);
    }
    Path folder = machine.folder(pod).resolve("volumes").resolve(volume.getName());
    if (volume.getEmptyDir() != null) {
      return Files.createDirectories(folder);
    }
    return projections
        .computeIfAbsent(volume.getName(), name -> new ProjectedFolder(folder))
        .update(files(volume));
  }

  private Map<String, String> files(Volume volume) throws CannotStart {
    if (volume.getProjected() != null) {
      Map<String, String> merged = new HashMap<>();
      for (VolumeProjection source : volume.getProjected().getSources()) {
        SecretProjection part = source.getSecret();
        SecretVolumeSource alone =
            part == null
                ? null
                : new SecretVolumeSource(null, part.getItems(), part.getOptional(), part.getName());
        merged.putAll(
            files(new VolumeBuilder().withName(volume.getName()).withSecret(alone).build()));
      }
      return merged;
    }
    ConfigMapVolumeSource configMap = volume.getConfigMap();
    SecretVolumeSource secret = volume.getSecret();
    if (configMap == null && secret == null) {
      throw CannotStart.configuration(
          "the pod runner does not support the kind of volume " + volume.getName());
    }
    Optional<Map<String, String>> content =
        configMap != null
            ? machine.find(ConfigMap.class, pod, configMap.getName()).map(PodVolumes::encodedKeys)
            : machine.find(Secret.class, pod, secret.getSecretName()).map(Secret::getData);
    List<KeyToPath> items = configMap != null ? configMap.getItems() : secret.getItems();
    Map<String, String> keys = content.orElse(Map.of());
    Map<String, String> files = new HashMap<>(items.isEmpty() ? keys : Map.of());
    items.forEach(item -> files.compute(item.getPath(), (path, none) -> keys.get(item.getKey())));

    Boolean optional = configMap != null ? configMap.getOptional() : secret.getOptional();
    if (!Boolean.TRUE.equals(optional) && (content.isEmpty() || files.size() < items.size())) {
      throw CannotStart.volume(
          "the source of volume " + volume.getName() + " is missing, or lacks a key");
    }
    return files;
  }

  private static Map<String, String> encodedKeys(ConfigMap configMap) {
    Map<String, String> keys =
        new HashMap<>(Objects.requireNonNullElse(configMap.getBinaryData(), Map.of()));
    if (configMap.getData() != null) {
      configMap
          .getData()
          .forEach(
              (key, text) ->
                  keys.put(
                      key,
                      Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8))));
    }
    return keys;
  }
}
