package dev.freshet.operator.model;

import dev.freshet.crds.PodSettings;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseSpec;
import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.AffinityBuilder;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.KeyToPathBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pods that mount one warehouse. All of them meet the restricted Pod Security Standard. */
public final class PodTemplates {
  public static final String CONTAINER = "freshet";
  public static final int SQL_PORT = 5432;

  /** The rest of a refresh pod's memory is for the JVM itself and RocksDB. */
  private static final long HEAP_PERCENT = 60;

  private static final long USER_AND_GROUP = 65532;
  private static final String DATA_MOUNT = "/var/lib/freshet";
  private static final String IMPORT_MOUNT = "/import";
  private static final String SECRET_MOUNT = "/secret";
  private static final String SCRATCH_MOUNT = "/tmp";

  /** A folder down, because the top of a volume may hold lost+found. */
  private static final String WAREHOUSE_FOLDER = DATA_MOUNT + "/warehouse";

  /** Whether the warehouse's claims can be mounted on several nodes at once. */
  public enum Placement {
    ONE_NODE,
    ANY_NODE
  }

  private final Warehouse warehouse;
  private final String image;
  private final Placement placement;

  public PodTemplates(Warehouse warehouse, String image, Placement placement) {
    this.warehouse = warehouse;
    this.image = image;
    this.placement = placement;
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  public String image() {
    return image;
  }

  /** The Warehouse's settings, which a resource's own override. */
  public PodSettings defaults() {
    return new PodSettings().overriddenBy(warehouse.getSpec().pod);
  }

  PodTemplateSpec server() {
    List<String> options =
        new ArrayList<>(
            List.of(
                "--host",
                "0.0.0.0",
                "--port",
                "" + SQL_PORT,
                "--time-zone",
                warehouse.getSpec().timeZone));
    if (!warehouse.getSpec().serverless.enabled) {
      options.add("--refresh-all");
    }
    WarehouseSpec.Clients clients =
        Optional.ofNullable(warehouse.getSpec().clients).orElseGet(WarehouseSpec.Clients::new);
    Optional<String> tls = Optional.ofNullable(clients.tlsSecretName);
    tls.ifPresent(name -> options.add("--tls=" + SECRET_MOUNT));
    if (clients.maxConnections > 0) {
      options.add("--max-connections=" + clients.maxConnections);
    }
    Optional.ofNullable(clients.maxQueryTime)
        .ifPresent(time -> options.add("--max-query-time=" + time));
    Optional<Volume> imports = optionalImportVolume();
    imports.ifPresent(volume -> options.addAll(List.of("--import", IMPORT_MOUNT)));
    ContainerBuilder container =
        container("serve", options)
            .addNewPort()
            .withName("sql")
            .withContainerPort(SQL_PORT)
            .endPort()
            .addNewEnv()
            .withName("FRESHET_ADMIN_PASSWORD")
            .withNewValueFrom()
            .withNewSecretKeyRef()
            .withName(WarehouseObjects.secretName(warehouse))
            .withKey(WarehouseObjects.PASSWORD_KEY)
            .endSecretKeyRef()
            .endValueFrom()
            .endEnv()
            .withNewReadinessProbe()
            .withNewTcpSocket()
            .withPort(new IntOrString(SQL_PORT))
            .endTcpSocket()
            .withPeriodSeconds(2)
            .endReadinessProbe();
    PodTemplateSpec pod =
        ForeignSecrets.mountIn(pod(Labels.server(warehouse), container, imports), warehouse);
    return tls.map(name -> withSecret(pod, name)).orElse(pod);
  }

  /** Never restarted in place: the operator decides when a failed refresh is tried again. */
  public PodTemplateSpec refresh(
      List<String> options, List<String> tableNames, PodSettings settings, long memoryMebibytes) {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("--import", IMPORT_MOUNT, "--"));
    arguments.addAll(tableNames);
    ContainerBuilder container =
        container("refresh", arguments)
            .addNewEnv()
            .withName("FRESHET_JAVA_OPTS")
            .withValue("-Xmx" + memoryMebibytes * HEAP_PERCENT / 100 + "m")
            .endEnv();
    PodTemplateSpec pod = pod(Labels.refresh(warehouse), container, optionalImportVolume());
    ForeignSecrets.mountIn(pod, warehouse).getSpec().setRestartPolicy("Never");
    return with(pod, settings, PodResources.ofRefresh(settings, memoryMebibytes));
  }

  /** Gives a pod the Warehouse's settings, with its resource's own in their place. */
  PodTemplateSpec configured(PodTemplateSpec pod, Optional<PodSettings> own) {
    PodSettings settings = defaults().overriddenBy(own.orElse(null));
    return with(pod, settings, PodResources.of(settings));
  }

  private static PodTemplateSpec with(
      PodTemplateSpec pod, PodSettings settings, ResourceRequirements resources) {
    PodSpec spec = pod.getSpec();
    spec.getContainers().get(0).setResources(resources);
    spec.setNodeSelector(settings.nodeSelector);
    spec.setServiceAccountName(settings.serviceAccountName);
    spec.setTolerations(
        Stream.ofNullable(settings.tolerations)
            .flatMap(List::stream)
            .map(
                toleration -> Serialization.jsonMapper().convertValue(toleration, Toleration.class))
            .collect(Collectors.toList()));
    return pod;
  }

  PodTemplateSpec sync(SyncJob job) {
    Map<String, String> labels = Labels.warehouse(warehouse);
    labels.putAll(Labels.sync(job));
    if (job.getSpec().source.files != null) {
      return pod(
          labels, container("sync", List.of("--import", IMPORT_MOUNT, job.name())), importVolume());
    }
    if (job.secretName().isEmpty()) {
      return pod(labels, container("sync", List.of(job.name())), Optional.empty());
    }
    ContainerBuilder container = container("sync", List.of("--secret", SECRET_MOUNT, job.name()));
    return withSecret(pod(labels, container, Optional.empty()), job.secretName().get());
  }

  /** As a volume, a Secret follows its changes, and shows in no environment. */
  private static PodTemplateSpec withSecret(PodTemplateSpec pod, String name) {
    pod.getSpec()
        .getContainers()
        .get(0)
        .getVolumeMounts()
        .add(
            new io.fabric8.kubernetes.api.model.VolumeMountBuilder()
                .withName("secret")
                .withMountPath(SECRET_MOUNT)
                .withReadOnly(true)
                .build());
    pod.getSpec()
        .getVolumes()
        .add(
            new VolumeBuilder()
                .withName("secret")
                .withNewSecret()
                .withSecretName(name)
                .endSecret()
                .build());
    return pod;
  }

  private ContainerBuilder container(String subcommand, List<String> options) {
    // The kubelet expands $(NAME) in arguments, and a table's name is the user's text.
    List<String> arguments =
        Stream.concat(Stream.of(subcommand, "--warehouse", WAREHOUSE_FOLDER), options.stream())
            .map(argument -> argument.replace("$", "$$"))
            .collect(Collectors.toList());
    return new ContainerBuilder()
        .withName(CONTAINER)
        .withImage(image)
        .withCommand("freshet")
        .withArgs(arguments)
        .addNewEnv()
        .withName("FRESHET_SCRATCH")
        .withValue(SCRATCH_MOUNT)
        .endEnv()
        .addNewVolumeMount()
        .withName("data")
        .withMountPath(DATA_MOUNT)
        .endVolumeMount()
        .addNewVolumeMount()
        .withName("scratch")
        .withMountPath(SCRATCH_MOUNT)
        .endVolumeMount()
        .withTerminationMessagePolicy("FallbackToLogsOnError")
        .withNewSecurityContext()
        .withAllowPrivilegeEscalation(false)
        .withReadOnlyRootFilesystem(true)
        .withNewCapabilities()
        .withDrop("ALL")
        .endCapabilities()
        .endSecurityContext();
  }

  private PodTemplateSpec pod(
      Map<String, String> labels, ContainerBuilder container, Optional<Volume> imports) {
    PodSpecBuilder spec =
        new PodSpecBuilder()
            .withAutomountServiceAccountToken(false)
            .withEnableServiceLinks(false)
            .withAffinity(placement == Placement.ONE_NODE ? sameNode() : null)
            .withNewSecurityContext()
            .withRunAsNonRoot(true)
            .withRunAsUser(USER_AND_GROUP)
            .withRunAsGroup(USER_AND_GROUP)
            .withFsGroup(USER_AND_GROUP)
            .withFsGroupChangePolicy("OnRootMismatch")
            .withNewSeccompProfile()
            .withType("RuntimeDefault")
            .endSeccompProfile()
            .endSecurityContext()
            .addNewVolume()
            .withName("data")
            .withNewPersistentVolumeClaim()
            .withClaimName(WarehouseObjects.claimName(warehouse))
            .endPersistentVolumeClaim()
            .endVolume()
            .addNewVolume()
            .withName("scratch")
            .withNewEmptyDir()
            .endEmptyDir()
            .endVolume();
    imports.ifPresent(
        volume -> {
          spec.addToVolumes(volume);
          container
              .addNewVolumeMount()
              .withName(volume.getName())
              .withMountPath(IMPORT_MOUNT)
              .withReadOnly(true)
              .endVolumeMount();
        });
    return new PodTemplateSpecBuilder()
        .withNewMetadata()
        .withLabels(labels)
        .endMetadata()
        .withSpec(spec.withContainers(container.build()).build())
        .build();
  }

  /**
   * Each pod follows all the others, not only the server, so that a new server returns to the node
   * where a sync pod still holds the volume. A pod that matches its own affinity may go first.
   */
  private Affinity sameNode() {
    return new AffinityBuilder()
        .withNewPodAffinity()
        .addNewRequiredDuringSchedulingIgnoredDuringExecution()
        .withTopologyKey("kubernetes.io/hostname")
        .withNewLabelSelector()
        .withMatchLabels(Labels.warehouse(warehouse))
        .endLabelSelector()
        .endRequiredDuringSchedulingIgnoredDuringExecution()
        .endPodAffinity()
        .build();
  }

  /** Its pod starts even if the ConfigMap is missing: SQL and refreshes must not wait for files. */
  private Optional<Volume> optionalImportVolume() {
    Optional<Volume> imports = importVolume();
    imports.map(Volume::getConfigMap).ifPresent(configMap -> configMap.setOptional(true));
    return imports;
  }

  private Optional<Volume> importVolume() {
    WarehouseSpec.Import imports = warehouse.getSpec().imports;
    if (imports == null) {
      return Optional.empty();
    }
    VolumeBuilder volume = new VolumeBuilder().withName("import");
    if (imports.configMap == null) {
      volume.withNewPersistentVolumeClaim(imports.persistentVolumeClaim.claimName, true);
    } else {
      List<KeyToPath> items =
          Stream.ofNullable(imports.configMap.items)
              .flatMap(List::stream)
              .map(item -> new KeyToPathBuilder().withKey(item.key).withPath(item.path).build())
              .collect(Collectors.toList());
      volume.withNewConfigMap().withName(imports.configMap.name).withItems(items).endConfigMap();
    }
    return Optional.of(volume.build());
  }
}
