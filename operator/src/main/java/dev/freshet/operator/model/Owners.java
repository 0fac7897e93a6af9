package dev.freshet.operator.model;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Ownership, which is always decided by UID: a name can be taken by anything. */
public final class Owners {
  private Owners() {}

  /** References that make an object live until the last of its owners is deleted. */
  public static List<OwnerReference> references(Collection<? extends HasMetadata> owners) {
    return owners.stream()
        .map(
            owner ->
                new OwnerReferenceBuilder()
                    .withApiVersion(owner.getApiVersion())
                    .withKind(owner.getKind())
                    .withName(owner.getMetadata().getName())
                    .withUid(owner.getMetadata().getUid())
                    .withController(owners.size() == 1)
                    .build())
        .collect(Collectors.toList());
  }

  public static Stream<String> uids(HasMetadata object) {
    return object.getMetadata().getOwnerReferences().stream().map(OwnerReference::getUid);
  }

  public static boolean owns(HasMetadata owner, HasMetadata object) {
    return uids(object).anyMatch(owner.getMetadata().getUid()::equals);
  }
}
