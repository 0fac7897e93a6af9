package dev.freshet.operator.reconcile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.ResourceStatus;
import dev.freshet.operator.cluster.ClusterWriter;
import dev.freshet.operator.cluster.NameTakenException;
import dev.freshet.operator.link.Crash;
import dev.freshet.operator.status.Events;
import dev.freshet.operator.status.Reason;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.utils.Serialization;
import io.javaoperatorsdk.operator.api.Context;
import io.javaoperatorsdk.operator.api.DeleteControl;
import io.javaoperatorsdk.operator.api.ResourceController;
import io.javaoperatorsdk.operator.api.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.EventSourceManager;
import io.javaoperatorsdk.operator.processing.event.internal.TimerEventSource;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The frame around each kind's reconciliation, and the one place where status is written. */
public abstract class Reconciler<R extends FreshetResource<?, S>, S extends ResourceStatus>
    implements ResourceController<R> {
  private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);

  /**
   * Every write wakes whoever watches the resource, so figures alone are written at most so often.
   */
  private static final Duration FIGURES_INTERVAL = Duration.ofSeconds(5);

  final Surroundings surroundings;

  private final Class<R> type;
  private final Class<S> statusType;
  private final Map<String, Instant> quietUntil = new ConcurrentHashMap<>();
  private volatile TimerEventSource timer;

  Reconciler(Surroundings surroundings, Class<R> type, Class<S> statusType) {
    this.surroundings = surroundings;
    this.type = type;
    this.statusType = statusType;
  }

  /**
   * Brings the world in line with the resource, which may be marked for deletion.
   *
   * @param status a copy of the resource's status, for the fields other than conditions
   */
  abstract Outcome reconcile(R resource, S status, Instant now);

  final Class<R> type() {
    return type;
  }

  final Resource<R> api(R resource) {
    return surroundings
        .client
        .customResources(type)
        .inNamespace(resource.namespace())
        .withName(resource.name());
  }

  @Override
  public final void init(EventSourceManager manager) {
    TimerEventSource source = new TimerEventSource();
    manager.registerEventSource("timer", source);
    timer = source;
    surroundings.wakeups.connect(type, manager);
  }

  @Override
  public final UpdateControl<R> createOrUpdateResource(R resource, Context<R> context) {
    handle(resource);
    return UpdateControl.noUpdate();
  }

  @Override
  public final DeleteControl deleteResource(R resource, Context<R> context) {
    handle(resource);
    return DeleteControl.NO_FINALIZER_REMOVAL;
  }

  /** The SDK's copy only says which resource is meant: it may be of one that no longer exists. */
  private void handle(R announced) {
    Optional<R> current = surroundings.cache.latest(type, announced);
    if (timer == null || current.isEmpty()) {
      return;
    }
    try {
      timer.scheduleOnce(
          announced, reconcileAndReport(current.get(), Instant.now()).toMillis() + 1);
    } catch (RuntimeException e) {
      // The SDK's retries would grow further apart without end.
      if (!(e instanceof KubernetesClientException && isLostRace((KubernetesClientException) e))) {
        LOG.warn("Cannot reconcile {} in {}", announced.reference(), announced.namespace(), e);
      }
      timer.scheduleOnce(announced, Outcome.unchanged().interval().toMillis());
    } catch (Error e) {
      Crash.now(e);
    }
    surroundings.watchdog.reconciled(announced, Instant.now());
  }

  /** Returns how soon to do so again. */
  private Duration reconcileAndReport(R resource, Instant now) {
    ObjectMapper json = Serialization.jsonMapper();
    JsonNode before = json.valueToTree(Objects.requireNonNullElse(resource.getStatus(), Map.of()));
    S status = json.convertValue(before, statusType);
    Outcome outcome = attempt(resource, status, now);
    if (outcome.health().isEmpty()) {
      return outcome.interval();
    }
    status.observedGeneration = resource.getMetadata().getGeneration();
    status.conditions = outcome.health().get().conditions(resource, now);
    JsonNode after = json.valueToTree(status);
    if (after.equals(before)) {
      return outcome.interval();
    }

    String uid = resource.getMetadata().getUid();
    quietUntil.values().removeIf(until -> !until.isAfter(now));
    Instant quietEnd = quietUntil.get(uid);
    if (quietEnd != null && after.path("conditions").equals(before.path("conditions"))) {
      return outcome.againWithin(Duration.between(now, quietEnd)).interval();
    }
    write(resource, status);
    Events.ofChange(resource, status, now).ifPresent(surroundings.writer::announce);
    quietUntil.put(uid, now.plus(FIGURES_INTERVAL));
    return outcome.interval();
  }

  /** The deprecated call is the only one that fails on a stale version instead of overwriting. */
  @SuppressWarnings("deprecation")
  private void write(R resource, S status) {
    ObjectMapper json = Serialization.jsonMapper();
    R updated = json.convertValue(json.valueToTree(resource), type);
    updated.setStatus(status);
    api(resource).updateStatus(updated);
  }

  private Outcome attempt(R resource, S status, Instant now) {
    try {
      return reconcile(resource, status, now);
    } catch (NameTakenException e) {
      return Outcome.of(
          (e.isBeingCollected() ? Reason.STARTING : Reason.NAME_TAKEN).because(e.getMessage()));
    } catch (KubernetesClientException e) {
      if (isLostRace(e)) {
        throw e;
      }
      LOG.warn(
          "{} in {}: {}", resource.reference(), resource.namespace(), ClusterWriter.explain(e));
      return Outcome.of(Reason.API_ERROR.because(ClusterWriter.explain(e)));
    }
  }

  /** Another writer came first, and the news of that write is on its way. */
  private static boolean isLostRace(KubernetesClientException failure) {
    return failure.getCode() == HttpURLConnection.HTTP_CONFLICT
        || failure.getCode() == HttpURLConnection.HTTP_NOT_FOUND;
  }
}
