package dev.freshet.operator.reconcile;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.TableResource;
import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseMember;
import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.model.Labels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.processing.event.AbstractEvent;
import io.javaoperatorsdk.operator.processing.event.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.EventSourceManager;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Has a resource reconciled when something that it depends on has changed. */
public final class Wakeups {
  private final ClusterCache cache;
  private final Map<Class<?>, Source> sources = new ConcurrentHashMap<>();

  private static final class Source extends AbstractEventSource {
    void wake(HasMetadata resource) {
      eventHandler.handleEvent(new AbstractEvent(resource.getMetadata().getUid(), this) {});
    }
  }

  public Wakeups(ClusterCache cache) {
    this.cache = cache;
    cache.onChange(this::wakeDependants);
  }

  /** Does nothing before the kind's reconciler has started, which then wakes them all. */
  public void wake(FreshetResource<?, ?> resource) {
    Optional.ofNullable(sources.get(resource.getClass()))
        .ifPresent(source -> source.wake(resource));
  }

  void connect(Class<? extends FreshetResource<?, ?>> type, EventSourceManager manager) {
    Source source = new Source();
    manager.registerEventSource("wakeups", source);
    sources.put(type, source);
    cache.all(type).forEach(this::wake);
  }

  /**
   * Refresh Jobs and their pods are left to each warehouse's link, which reads them with the
   * catalog.
   */
  private void wakeDependants(HasMetadata changed) {
    String namespace = changed.getMetadata().getNamespace();
    if (changed instanceof WarehouseMember) {
      FreshetResource<?, ?> resource = (FreshetResource<?, ?>) changed;
      // The SDK would keep an event for a deleted resource for ever.
      cache
          .find(changed.getClass(), namespace, resource.name())
          .ifPresent(present -> wake(resource));
    } else if (!Labels.areOn(changed, Map.of(Labels.COMPONENT, Labels.REFRESH_COMPONENT))) {
      cache.resourcesIn(namespace).stream()
          .filter(resource -> changed instanceof Warehouse || !(resource instanceof TableResource))
          .forEach(this::wake);
    }
  }
}
