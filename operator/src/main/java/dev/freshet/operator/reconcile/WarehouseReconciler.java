package dev.freshet.operator.reconcile;

import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseSpec;
import dev.freshet.crds.WarehouseStatus;
import dev.freshet.operator.catalog.Call;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.cluster.ClusterWriter;
import dev.freshet.operator.link.WarehouseLink;
import dev.freshet.operator.model.Deployments;
import dev.freshet.operator.model.Labels;
import dev.freshet.operator.model.PodTemplates;
import dev.freshet.operator.model.WarehouseObjects;
import dev.freshet.operator.status.Finding;
import dev.freshet.operator.status.Reason;
import dev.freshet.operator.status.Refusals;
import dev.freshet.operator.status.SpecChecks;
import dev.freshet.operator.status.WorkloadHealth;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** Gives a Warehouse its claim, Secret, Service and server, and opens the link to it. */
public final class WarehouseReconciler extends Reconciler<Warehouse, WarehouseStatus> {
  private static final int PASSWORD_BYTES = 24;

  private final SecureRandom random = new SecureRandom();
  private final String image;

  public WarehouseReconciler(Surroundings surroundings, String image) {
    super(surroundings, Warehouse.class, WarehouseStatus.class);
    this.image = image;
  }

  @Override
  Outcome reconcile(Warehouse warehouse, WarehouseStatus status, Instant now) {
    if (warehouse.isMarkedForDeletion()) {
      return Outcome.unchanged();
    }
    String namespace = warehouse.namespace();
    Optional<Finding> invalid =
        SpecChecks.of(warehouse, surroundings.cache.inNamespace(Warehouse.class, namespace));
    if (invalid.isPresent()) {
      return Outcome.of(invalid.get());
    }
    if (warehouse.getSpec().storage.volumeClaimTemplate != null) {
      surroundings.writer.ensure(WarehouseObjects.claim(warehouse));
    }
    PodTemplates.Placement placement = PodTemplates.Placement.ANY_NODE;
    for (String name : claimNames(warehouse)) {
      Optional<PersistentVolumeClaim> claim = surroundings.writer.findClaim(namespace, name);
      if (claim.isEmpty()) {
        return Outcome.of(
            Reason.CLAIM_MISSING.because("there is no PersistentVolumeClaim " + name));
      }
      if (!claim.get().getSpec().getAccessModes().contains("ReadWriteMany")) {
        placement = PodTemplates.Placement.ONE_NODE;
      }
    }
    status.claimName = WarehouseObjects.claimName(warehouse);
    return serve(new PodTemplates(warehouse, image, placement), status);
  }

  private Outcome serve(PodTemplates pods, WarehouseStatus status) {
    Warehouse warehouse = pods.warehouse();
    ClusterWriter writer = surroundings.writer;
    Secret secret = writer.ensure(WarehouseObjects.secret(warehouse, newPassword()));
    status.adminSecret = secret.getMetadata().getName();
    Optional<String> password = WarehouseObjects.password(secret);
    if (password.isEmpty()) {
      return Outcome.of(
          Reason.NAME_TAKEN.because(
              "Secret " + status.adminSecret + " exists and has no password"));
    }
    writer.ensure(WarehouseObjects.service(warehouse), warehouse);
    status.endpoint = WarehouseObjects.endpoint(warehouse);
    Deployment deployment = writer.ensure(Deployments.server(pods, secret), warehouse);

    WarehouseLink link = surroundings.links.open(pods, password.get());
    Optional<String> outage = link.outage();
    if (outage.isEmpty() && link.pipeline().isEmpty()) {
      // The link's first answer, good or bad, wakes this resource.
      return Outcome.unchanged();
    }
    List<Pod> serverPods =
        surroundings.cache.labelled(Pod.class, warehouse.namespace(), Labels.server(warehouse));
    Outcome serving = Outcome.of(WorkloadHealth.ofServer(deployment, serverPods, outage));
    return outage.isPresent() ? serving : applyAccess(warehouse, link).orElse(serving);
  }

  /** Empty once the warehouse has the declared users and schemas, with every password. */
  private Optional<Outcome> applyAccess(Warehouse warehouse, WarehouseLink link) {
    List<String> missing = new ArrayList<>();
    Call call =
        Call.applyingAccess(
            warehouse,
            wanted -> {
              Optional<String> password =
                  surroundings
                      .writer
                      .findSecret(warehouse.namespace(), wanted.name)
                      .flatMap(secret -> WarehouseObjects.password(secret, wanted.keyOrDefault()));
              if (password.isEmpty()) {
                missing.add(
                    "there is no Secret " + wanted.name + " with the key " + wanted.keyOrDefault());
              }
              return password;
            });
    try {
      if (link.apply(warehouse, List.of(call)).isEmpty()) {
        return Optional.of(Outcome.unchanged());
      }
    } catch (SqlFailure failure) {
      return Optional.of(Outcome.of(Refusals.explain(warehouse, failure, Instant.now())));
    }
    return missing.stream()
        .findFirst()
        .map(problem -> Outcome.of(Reason.SECRET_MISSING.because("spec.users: " + problem)));
  }

  private static List<String> claimNames(Warehouse warehouse) {
    WarehouseSpec.Import imports = warehouse.getSpec().imports;
    return imports == null || imports.persistentVolumeClaim == null
        ? List.of(WarehouseObjects.claimName(warehouse))
        : List.of(WarehouseObjects.claimName(warehouse), imports.persistentVolumeClaim.claimName);
  }

  private String newPassword() {
    byte[] bytes = new byte[PASSWORD_BYTES];
    random.nextBytes(bytes);
    return Base64.getUrlEncoder().encodeToString(bytes);
  }
}
