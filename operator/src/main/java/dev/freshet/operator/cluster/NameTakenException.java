package dev.freshet.operator.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;

/** An object that the operator would create exists already, and belongs to something else. */
public final class NameTakenException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean beingCollected;

  NameTakenException(HasMetadata object, HasMetadata wantedOwner) {
    super(
        object.getKind()
            + " "
            + object.getMetadata().getName()
            + " exists and belongs to something else");
    beingCollected =
        object.getMetadata().getOwnerReferences().stream()
            .anyMatch(
                owner ->
                    owner.getKind().equals(wantedOwner.getKind())
                        && owner.getName().equals(wantedOwner.getMetadata().getName()));
  }

  /** Whether its owner was a deleted resource of the same name, so that it will go by itself. */
  public boolean isBeingCollected() {
    return beingCollected;
  }
}
