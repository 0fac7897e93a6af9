package dev.freshet.operator.cluster;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Leader election on a Lease. It spares duplicate work and gives no fencing: results rest on Job
 * names and on the warehouse's commits. The client's own elector cannot hand a Lease over, which
 * would halt refreshes for its whole duration at every upgrade.
 */
public final class Leadership implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);
  private static final String LEASE = "freshet-operator";
  private static final Duration LEASE_DURATION = Duration.ofSeconds(30);
  private static final Duration RENEW_INTERVAL = Duration.ofSeconds(8);
  private static final Duration RETRY_INTERVAL = Duration.ofSeconds(1);

  private final Resource<Lease> api;
  private final String identity;

  /**
   * Another holder's time is measured on this machine's clock, from when its Lease last changed.
   */
  private String seenVersion;

  private long seenAtNanos;

  public Leadership(KubernetesClient client, String namespace, String identity) {
    this.identity = identity;
    api = client.leases().inNamespace(namespace).withName(LEASE);
  }

  /** Returns once this process leads. */
  public void acquire() throws InterruptedException {
    while (!attempt().orElse(false)) {
      Thread.sleep(RETRY_INTERVAL.toMillis());
    }
  }

  /** Renews the Lease, and returns once another holds it or may do so. */
  public void hold() throws InterruptedException {
    long renewedAtNanos = System.nanoTime();
    Optional<Boolean> leads = Optional.of(true);
    while (leads.orElse(!hasPassed(LEASE_DURATION, renewedAtNanos))) {
      Thread.sleep((leads.isPresent() ? RENEW_INTERVAL : RETRY_INTERVAL).toMillis());
      long startNanos = System.nanoTime();
      leads = attempt();
      renewedAtNanos = leads.isPresent() ? startNanos : renewedAtNanos;
    }
  }

  /** Frees the Lease, if this process holds it, so that a successor need not wait. */
  @Override
  public void close() {
    try {
      Lease lease = api.get();
      if (lease != null && identity.equals(lease.getSpec().getHolderIdentity())) {
        lease.getSpec().setHolderIdentity(null);
        replace(lease);
      }
    } catch (KubernetesClientException e) {
      LOG.warn("The Lease is left to expire: {}", ClusterWriter.explain(e));
    }
  }

  /** Whether this process holds the Lease now; empty if the API server did not say. */
  private Optional<Boolean> attempt() {
    try {
      Lease lease = api.get();
      if (lease == null) {
        api.create(
            new LeaseBuilder()
                .withNewMetadata()
                .withName(LEASE)
                .endMetadata()
                .withSpec(claim())
                .build());
      } else if (isAvailable(lease)) {
        lease.setSpec(claim());
        replace(lease);
      } else {
        return Optional.of(false);
      }
      return Optional.of(true);
    } catch (KubernetesClientException e) {
      LOG.warn("Cannot take or renew the Lease: {}", ClusterWriter.explain(e));
      return Optional.empty();
    }
  }

  private boolean isAvailable(Lease lease) {
    if (!lease.getMetadata().getResourceVersion().equals(seenVersion)) {
      seenVersion = lease.getMetadata().getResourceVersion();
      seenAtNanos = System.nanoTime();
    }
    String holder = lease.getSpec().getHolderIdentity();
    return holder == null || holder.equals(identity) || hasPassed(LEASE_DURATION, seenAtNanos);
  }

  private LeaseSpec claim() {
    LeaseSpec spec = new LeaseSpec();
    spec.setHolderIdentity(identity);
    spec.setLeaseDurationSeconds((int) LEASE_DURATION.toSeconds());
    spec.setRenewTime(ZonedDateTime.now(ZoneOffset.UTC));
    return spec;
  }

  private void replace(Lease lease) {
    api.lockResourceVersion(lease.getMetadata().getResourceVersion()).replace(lease);
  }

  private static boolean hasPassed(Duration duration, long sinceNanos) {
    return System.nanoTime() - sinceNanos > duration.toNanos();
  }
}
