package dev.freshet.crds;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import java.util.List;
import java.util.Optional;

/** What all kinds have in common. */
public abstract class FreshetResource<S, T extends ResourceStatus> extends CustomResource<S, T>
    implements Namespaced {
  public static final String GROUP = "freshet.dev";
  public static final String VERSION = "v1alpha1";

  /** Suspends a table or a SyncJob, unless its value is {@code false}. */
  public static final String PAUSED_ANNOTATION = GROUP + "/paused";

  private static final long serialVersionUID = 1L;

  public final String name() {
    return getMetadata().getName();
  }

  public final String namespace() {
    return getMetadata().getNamespace();
  }

  /** {@code Kind/name}, which is how a warehouse records the resource that manages a table. */
  public final String reference() {
    return getKind() + "/" + name();
  }

  public final Optional<String> annotation(String key) {
    return Optional.ofNullable(getMetadata().getAnnotations()).map(all -> all.get(key));
  }

  @JsonIgnore
  public final boolean isPaused() {
    return annotation(PAUSED_ANNOTATION)
        .filter(value -> !value.equalsIgnoreCase("false"))
        .isPresent();
  }

  /** A condition as it was last written, which may have been for an earlier spec. */
  public final Optional<Condition> condition(String type) {
    return Optional.ofNullable(status).flatMap(observed -> observed.condition(type));
  }

  /** Whether its status says so, for the spec as it is now. */
  @JsonIgnore
  public final boolean isReady() {
    return status != null
        && status.observedGeneration == getMetadata().getGeneration()
        && status
            .condition(ResourceStatus.READY)
            .filter(ready -> "True".equals(ready.getStatus()))
            .isPresent();
  }

  /** Breaches of the rules that a schema cannot state, each starting with its field's path. */
  public abstract List<String> problems();
}
