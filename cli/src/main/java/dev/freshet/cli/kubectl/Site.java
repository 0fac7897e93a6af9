package dev.freshet.cli.kubectl;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.Kinds;
import dev.freshet.crds.TableResource;
import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseMember;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.schedule.Durations;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One namespace of a cluster. */
final class Site implements AutoCloseable {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(300);

  final KubernetesClient client;
  final String namespace;
  private final Optional<String> chosenWarehouse;

  Site(KubernetesClient client, String namespace, Optional<String> chosenWarehouse) {
    this.client = client;
    this.namespace = namespace;
    this.chosenWarehouse = chosenWarehouse;
  }

  static FreshetException error(String message) {
    return new FreshetException(SqlState.NOT_IN_PREREQUISITE_STATE, message);
  }

  static FreshetException error(SQLException cause) {
    return error(SqlFailure.of(cause).getMessage());
  }

  /** Asks until there is an answer. */
  static <T> T await(Duration patience, String what, Supplier<Optional<T>> question) {
    Instant deadline = Instant.now().plus(patience);
    Optional<T> answer;
    while ((answer = question.get()).isEmpty()) {
      if (Instant.now().isAfter(deadline)) {
        throw error("gave up waiting for " + what + " after " + Durations.format(patience));
      }
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
    return answer.get();
  }

  List<FreshetResource<?, ?>> resources() {
    List<FreshetResource<?, ?>> resources = new ArrayList<>();
    Kinds.ALL.forEach(type -> resources.addAll(list(type)));
    return resources;
  }

  <T extends FreshetResource<?, ?>> List<T> list(Class<T> type) {
    return client.customResources(type).inNamespace(namespace).list().getItems();
  }

  Resource<? extends FreshetResource<?, ?>> api(FreshetResource<?, ?> resource) {
    Class<? extends FreshetResource<?, ?>> type =
        Kinds.ALL.get(Kinds.ALL.indexOf(resource.getClass()));
    return client.customResources(type).inNamespace(namespace).withName(resource.name());
  }

  /** By its name, by {@code kind/name}, or by the name of its table. */
  Optional<FreshetResource<?, ?>> find(String name, Class<?> wanted) {
    String reference =
        name.replaceFirst("^dt/", "DynamicTable/")
            .replaceFirst("^lt/", "LogicalTable/")
            .replaceFirst("^wh/", "Warehouse/");
    List<FreshetResource<?, ?>> found = resources();
    found.removeIf(
        resource ->
            !wanted.isInstance(resource)
                || !(resource.name().equals(name)
                    || resource.reference().equalsIgnoreCase(reference)
                    || resource instanceof TableResource
                        && ((TableResource<?, ?>) resource).tableName().equals(name)));
    if (found.size() > 1) {
      throw error(
          name
              + " could be "
              + found.stream().map(FreshetResource::reference).collect(Collectors.joining(" or "))
              + ": name one so");
    }
    return found.stream().findAny();
  }

  FreshetResource<?, ?> require(String name, Class<?> wanted, String description) {
    return find(name, wanted)
        .orElseThrow(
            () ->
                error(
                    "namespace "
                        + namespace
                        + " has no "
                        + description
                        + " "
                        + name
                        + ": see 'kubectl freshet status'"));
  }

  /** The Warehouse of a resource, or else the one that the user means. */
  Warehouse warehouse(Optional<FreshetResource<?, ?>> resource) {
    Optional<String> name =
        resource
            .flatMap(
                found ->
                    found instanceof WarehouseMember
                        ? ((WarehouseMember) found).boundWarehouse()
                        : Optional.of(found.name()))
            .or(() -> chosenWarehouse);
    List<Warehouse> found = new ArrayList<>(list(Warehouse.class));
    name.ifPresent(wanted -> found.removeIf(warehouse -> !warehouse.name().equals(wanted)));
    if (found.size() != 1) {
      throw error(
          "namespace "
              + namespace
              + (found.isEmpty()
                  ? " has no Warehouse" + name.map(text -> " " + text).orElse("")
                  : " has several Warehouses: name one with --warehouse"));
    }
    return found.get(0);
  }

  Optional<Pod> newestPod(Map<String, String> labels) {
    return client.pods().inNamespace(namespace).withLabels(labels).list().getItems().stream()
        .max(Comparator.comparing(pod -> pod.getMetadata().getCreationTimestamp()));
  }

  PodResource<Pod> api(Pod pod) {
    return client.pods().inNamespace(namespace).withName(pod.getMetadata().getName());
  }

  @Override
  public void close() {
    client.close();
  }
}
