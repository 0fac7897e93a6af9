package dev.freshet.operator.model;

import dev.freshet.crds.Warehouse;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import io.fabric8.kubernetes.api.model.VolumeProjectionBuilder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Secrets of foreign servers, for the pods that run refreshes: a folder for each. */
final class ForeignSecrets {
  private static final String VOLUME = "foreign-secrets";
  private static final String MOUNT = "/secrets";

  private ForeignSecrets() {}

  /** Returns the pod. One that is missing keeps no pod from starting. */
  static PodTemplateSpec mountIn(PodTemplateSpec pod, Warehouse warehouse) {
    List<VolumeProjection> sources =
        Stream.concat(
                Stream.ofNullable(warehouse.getSpec().foreignSecrets).flatMap(List::stream),
                Stream.ofNullable(warehouse.getSpec().foreignServers)
                    .flatMap(List::stream)
                    .flatMap(server -> server.secretName().stream()))
            .distinct()
            .map(ForeignSecrets::projection)
            .collect(Collectors.toList());
    if (!sources.isEmpty()) {
      pod.getSpec()
          .getVolumes()
          .add(
              new VolumeBuilder()
                  .withName(VOLUME)
                  .withNewProjected()
                  .withSources(sources)
                  .endProjected()
                  .build());
      Container container = pod.getSpec().getContainers().get(0);
      container
          .getVolumeMounts()
          .add(
              new VolumeMountBuilder()
                  .withName(VOLUME)
                  .withMountPath(MOUNT)
                  .withReadOnly(true)
                  .build());
      container.getEnv().add(new EnvVar("FRESHET_SECRETS", MOUNT, null));
    }
    return pod;
  }

  private static VolumeProjection projection(String name) {
    List<KeyToPath> items =
        Stream.of("username", "password", "ca.crt")
            .map(key -> new KeyToPath(key, null, name + "/" + key))
            .collect(Collectors.toList());
    return new VolumeProjectionBuilder()
        .withNewSecret()
        .withName(name)
        .withOptional(true)
        .withItems(items)
        .endSecret()
        .build();
  }
}
