package dev.freshet.operator.link;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.operator.catalog.Catalog;
import dev.freshet.operator.catalog.SqlFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Remembers what a warehouse said to each spec, to spare it the same call. Losing this is safe. */
final class AppliedSpecs {
  private static final Duration REFUSAL_LIFETIME = Duration.ofSeconds(30);

  private final Map<String, String> acceptedVersions = new HashMap<>();
  private final Map<String, Refusal> refusals = new HashMap<>();

  private static final class Refusal {
    String version;
    SqlFailure failure;
    Catalog catalog;
    Instant expiresAt;
  }

  /** @throws SqlFailure if this spec was refused, and nothing has been defined or dropped since */
  boolean isInPlace(FreshetResource<?, ?> resource, Catalog catalog, Instant now)
      throws SqlFailure {
    Refusal refusal = refusals.get(resource.reference());
    if (refusal != null
        && refusal.version.equals(version(resource))
        && refusal.catalog.hasSameDefinitions(catalog)
        && now.isBefore(refusal.expiresAt)) {
      throw refusal.failure;
    }
    return version(resource).equals(acceptedVersions.get(resource.reference()))
        && catalog.resources().contains(resource.reference());
  }

  void accepted(FreshetResource<?, ?> resource) {
    acceptedVersions.put(resource.reference(), version(resource));
    refusals.remove(resource.reference());
  }

  void refused(FreshetResource<?, ?> resource, SqlFailure failure, Catalog catalog, Instant now) {
    if (!failure.isTransient()) {
      Refusal refusal = new Refusal();
      refusal.version = version(resource);
      refusal.failure = failure;
      refusal.catalog = catalog;
      refusal.expiresAt = now.plus(REFUSAL_LIFETIME);
      refusals.put(resource.reference(), refusal);
    }
  }

  void retain(Set<String> references) {
    acceptedVersions.keySet().retainAll(references);
    refusals.keySet().retainAll(references);
  }

  private static String version(FreshetResource<?, ?> resource) {
    // An annotation does not count towards the generation.
    String token =
        resource instanceof SyncJob ? ((SyncJob) resource).resnapshotToken().orElse("") : "";
    return resource.getMetadata().getUid()
        + "/"
        + resource.getMetadata().getGeneration()
        + "/"
        + token;
  }
}
