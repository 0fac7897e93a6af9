package dev.freshet.operator.cluster;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A copy of the objects of one kind, kept by listing and watching. The client's own informer lists
 * only once after its watch has expired, and stays stale for good if that one request fails.
 */
final class Mirror<T extends HasMetadata> {
  private static final Logger LOG = LoggerFactory.getLogger(Mirror.class);

  /** Bounds the harm of a connection that has died without a word. */
  private static final Duration WATCH_LIFETIME = Duration.ofMinutes(10);

  private static final Duration PAUSE_BEFORE_LISTING = Duration.ofSeconds(1);
  private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

  private final FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>> api;
  private final Consumer<HasMetadata> onChange;
  private final ConcurrentNavigableMap<String, T> objects = new ConcurrentSkipListMap<>();
  private final Thread thread;

  /** Where the next watch starts; null if the objects must be listed first. */
  private String listedVersion;

  Mirror(
      String kind,
      FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>> api,
      Consumer<HasMetadata> onChange) {
    this.api = api;
    this.onChange = onChange;
    thread = new Thread(this::follow, "watch-" + kind);
    thread.setDaemon(true);
  }

  /** Returns once the objects have been listed. */
  void start() {
    listedVersion = list();
    thread.start();
  }

  void stop() {
    thread.interrupt();
  }

  Collection<T> all() {
    return objects.values();
  }

  Collection<T> inNamespace(String namespace) {
    return objects.subMap(namespace + "/", namespace + (char) ('/' + 1)).values();
  }

  Optional<T> find(String namespace, String name) {
    return Optional.ofNullable(objects.get(namespace + "/" + name));
  }

  private void follow() {
    try {
      while (!Thread.currentThread().isInterrupted()) {
        try {
          if (listedVersion == null) {
            listedVersion = list();
          }
          watch();
        } catch (RuntimeException e) {
          LOG.warn("Cannot watch, and will try again: {}", e.getMessage());
        }
        listedVersion = null;
        Thread.sleep(PAUSE_BEFORE_LISTING.toMillis());
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  private String list() {
    KubernetesResourceList<T> list = api.list();
    Map<String, T> gone = new HashMap<>(objects);
    for (T object : list.getItems()) {
      gone.remove(key(object));
      put(object);
    }
    gone.values().forEach(this::remove);
    return list.getMetadata().getResourceVersion();
  }

  private void watch() throws InterruptedException {
    Subscription events = new Subscription();
    Watch watch =
        api.watch(new ListOptionsBuilder().withResourceVersion(listedVersion).build(), events);
    try (watch) {
      events.ended.await(WATCH_LIFETIME.toSeconds(), TimeUnit.SECONDS);
    } finally {
      events.end();
    }
  }

  /**
   * Field ownership and kubectl's copy of the spec would double the memory that an object takes.
   */
  private void put(T object) {
    ObjectMeta metadata = object.getMetadata();
    metadata.setManagedFields(List.of());
    Optional.ofNullable(metadata.getAnnotations()).ifPresent(all -> all.remove(LAST_APPLIED));
    T before = objects.put(key(object), object);
    if (before == null
        || !before.getMetadata().getResourceVersion().equals(metadata.getResourceVersion())) {
      onChange.accept(object);
    }
  }

  private void remove(T object) {
    objects.remove(key(object));
    onChange.accept(object);
  }

  private static String key(HasMetadata object) {
    return object.getMetadata().getNamespace() + "/" + object.getMetadata().getName();
  }

  /** Once it has ended, a late event cannot overwrite what the next listing finds. */
  private final class Subscription implements Watcher<T> {
    final CountDownLatch ended = new CountDownLatch(1);

    @Override
    public synchronized void eventReceived(Action action, T object) {
      if (ended.getCount() == 0 || action == Action.ERROR) {
        end();
      } else if (action == Action.DELETED) {
        remove(object);
      } else {
        put(object);
      }
    }

    @Override
    public void onClose(WatcherException cause) {
      LOG.info("A watch has ended, so its objects are listed again: {}", cause.getMessage());
      end();
    }

    synchronized void end() {
      ended.countDown();
    }
  }
}
