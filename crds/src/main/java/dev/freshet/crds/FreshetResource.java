package dev.freshet.crds;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import java.util.List;

/** What the three kinds have in common. */
public abstract class FreshetResource<S, T extends ResourceStatus> extends CustomResource<S, T>
    implements Namespaced {
  public static final String GROUP = "freshet.dev";
  public static final String VERSION = "v1alpha1";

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
