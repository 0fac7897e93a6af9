package dev.freshet.operator.reconcile;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.ResourceStatus;
import io.fabric8.kubernetes.client.CustomResource;
import io.javaoperatorsdk.operator.ControllerUtils;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.Controller;
import io.javaoperatorsdk.operator.api.config.AbstractConfigurationService;
import io.javaoperatorsdk.operator.api.config.AbstractControllerConfiguration;
import io.javaoperatorsdk.operator.api.config.RetryConfiguration;
import io.javaoperatorsdk.operator.api.config.Utils;
import java.util.Optional;
import java.util.Set;

/**
 * The SDK's settings. Its finalizer is off, because adding it writes the whole spec back; so is its
 * generation filter, which would hide annotations.
 */
public final class SdkConfiguration extends AbstractConfigurationService {
  private static final RetryConfiguration RETRY_FOR_EVER =
      new RetryConfiguration() {
        @Override
        public int getMaxAttempts() {
          return -1;
        }
      };

  private final Set<String> namespaces;

  /** For the one namespace, if there is one, or else for all. */
  public SdkConfiguration(Optional<String> onlyNamespace) {
    super(Utils.loadFromProperties());
    namespaces = onlyNamespace.map(Set::of).orElse(Set.of());
  }

  /** Starts the reconciler. */
  public <R extends FreshetResource<?, S>, S extends ResourceStatus> void register(
      Operator operator, Reconciler<R, S> reconciler) {
    register(
        new AbstractControllerConfiguration<R>(
            reconciler.getClass().getName(),
            ControllerUtils.getNameFor(reconciler),
            CustomResource.getCRDName(reconciler.type()),
            Controller.NO_FINALIZER,
            false,
            namespaces,
            RETRY_FOR_EVER) {

          @Override
          public Class<R> getCustomResourceClass() {
            return reconciler.type();
          }
        });
    operator.register(reconciler);
  }

  /** It would need the right to read every definition in the cluster. */
  @Override
  public boolean checkCRDAndValidateLocalModel() {
    return false;
  }

  /** The SDK always waits this long, also before it renews an expired watch. */
  @Override
  public int getTerminationTimeoutSeconds() {
    return 0;
  }
}
