package dev.freshet.operator.model;

import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseSpec;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * What a Warehouse needs besides its pods. The claim and the Secret have no owner, and outlive it.
 */
public final class WarehouseObjects {
  public static final String ADMIN_USER = "admin";

  static final String PASSWORD_KEY = "password";

  private WarehouseObjects() {}

  public static String claimName(Warehouse warehouse) {
    WarehouseSpec.Claim existing = warehouse.getSpec().storage.persistentVolumeClaim;
    return existing != null ? existing.claimName : Names.of(warehouse.name(), "-data");
  }

  public static String secretName(Warehouse warehouse) {
    return Names.of(warehouse.name(), "-admin");
  }

  /** The Service's host and port, from any namespace. */
  public static String endpoint(Warehouse warehouse) {
    return serviceName(warehouse) + "." + warehouse.namespace() + ".svc:" + PodTemplates.SQL_PORT;
  }

  /** Only for a Warehouse with a {@code volumeClaimTemplate}. */
  public static PersistentVolumeClaim claim(Warehouse warehouse) {
    WarehouseSpec.ClaimTemplate template = warehouse.getSpec().storage.volumeClaimTemplate;
    return new PersistentVolumeClaimBuilder()
        .withMetadata(metadata(warehouse, claimName(warehouse)).build())
        .withNewSpec()
        .withAccessModes(template.accessMode)
        .withStorageClassName(template.storageClassName)
        .withNewResources()
        .addToRequests("storage", new Quantity(template.size))
        .endResources()
        .endSpec()
        .build();
  }

  public static Secret secret(Warehouse warehouse, String password) {
    return new SecretBuilder()
        .withMetadata(metadata(warehouse, secretName(warehouse)).build())
        .withType("kubernetes.io/basic-auth")
        .addToStringData("username", ADMIN_USER)
        .addToStringData(PASSWORD_KEY, password)
        .build();
  }

  /** Empty if the Secret, which a user may have made, has no password. */
  public static Optional<String> password(Secret secret) {
    return password(secret, PASSWORD_KEY);
  }

  public static Optional<String> password(Secret secret, String key) {
    return Optional.ofNullable(secret.getData())
        .map(data -> data.get(key))
        .map(encoded -> new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8))
        .filter(password -> !password.isEmpty());
  }

  public static Service service(Warehouse warehouse) {
    return new ServiceBuilder()
        .withMetadata(
            metadata(warehouse, serviceName(warehouse))
                .withOwnerReferences(Owners.references(List.of(warehouse)))
                .build())
        .withNewSpec()
        .withSelector(Labels.server(warehouse))
        .addNewPort()
        .withName("sql")
        .withPort(PodTemplates.SQL_PORT)
        .endPort()
        .endSpec()
        .build();
  }

  private static String serviceName(Warehouse warehouse) {
    return Names.of(warehouse.name(), "-sql");
  }

  private static ObjectMetaBuilder metadata(Warehouse warehouse, String name) {
    return new ObjectMetaBuilder()
        .withNamespace(warehouse.namespace())
        .withName(name)
        .withLabels(Labels.warehouse(warehouse));
  }
}
