package dev.freshet.operator.link;

import dev.freshet.crds.FreshetResource;
import dev.freshet.operator.apply.SpecBatch;
import dev.freshet.operator.catalog.Call;
import dev.freshet.operator.catalog.Catalog;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.catalog.WarehouseClient;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The specs that reconcilers want in one warehouse, and what it said to each. They are applied in
 * batches by the link's thread, so no reconciler waits for SQL. Losing all this is safe.
 */
final class Submissions {
  private static final Duration REFUSAL_LIFETIME = Duration.ofSeconds(30);

  /** Jobs are planned between batches, so a flood of new resources cannot hold up refreshes. */
  private static final int BATCH_SIZE = 100;

  private final Map<String, Submission> byReference = new ConcurrentHashMap<>();
  private Catalog refusedBy;
  private Instant refusedAt;

  private static final class Submission {
    final FreshetResource<?, ?> resource;
    final List<Call> calls;

    /** Null until the warehouse has answered; then its refusal, if any. */
    volatile Optional<SqlFailure> answer;

    Submission(FreshetResource<?, ?> resource, List<Call> calls) {
      this.resource = resource;
      this.calls = calls;
    }

    boolean isFor(FreshetResource<?, ?> other) {
      return other != null
          && resource.getMetadata().getUid().equals(other.getMetadata().getUid())
          && resource.getMetadata().getGeneration().equals(other.getMetadata().getGeneration());
    }
  }

  /** The answers of one batch. */
  interface Answers {
    /** Makes them known, which must wait until the published catalog shows their effects. */
    void publish(Consumer<FreshetResource<?, ?>> wake);
  }

  /**
   * Submits the calls if they are new, and says whether they have been accepted.
   *
   * @throws SqlFailure if they were refused
   */
  boolean isAccepted(FreshetResource<?, ?> resource, List<Call> calls) throws SqlFailure {
    Optional<SqlFailure> answer =
        byReference.compute(
                resource.reference(),
                (key, known) ->
                    known != null && known.isFor(resource) && known.calls.equals(calls)
                        ? known
                        : new Submission(resource, calls))
            .answer;
    if (answer != null && answer.isPresent()) {
      throw answer.get();
    }
    return answer != null;
  }

  void withdraw(FreshetResource<?, ?> resource) {
    byReference.remove(resource.reference());
  }

  boolean hasWaiting() {
    return byReference.values().stream().anyMatch(submission -> submission.answer == null);
  }

  /** Forgets the specs that have been replaced or deleted, which must never be applied late. */
  void retain(Function<String, FreshetResource<?, ?>> current) {
    byReference.values().removeIf(known -> !known.isFor(current.apply(known.resource.reference())));
  }

  /** Applies a batch, if any spec is new or a refusal may no longer hold. */
  Optional<Answers> apply(WarehouseClient sql, Catalog catalog, Instant now) throws SqlFailure {
    Map<FreshetResource<?, ?>, Submission> batch = nextBatch(catalog, now);
    if (batch.isEmpty()) {
      return Optional.empty();
    }
    Map<FreshetResource<?, ?>, SqlFailure> refusals =
        SpecBatch.apply(
            batch.keySet(),
            new SpecBatch.Target() {
              @Override
              public void apply(FreshetResource<?, ?> resource) throws SqlFailure {
                for (Call call : batch.get(resource).calls) {
                  sql.call(call);
                }
              }

              @Override
              public void inTransaction(SpecBatch.Work work) throws SqlFailure {
                sql.execute("BEGIN");
                try {
                  work.run();
                  sql.execute("COMMIT");
                } catch (SqlFailure | RuntimeException e) {
                  // Closing the connection rolls back, whatever state it is in.
                  sql.close();
                  throw e;
                }
              }
            });
    refusedBy = catalog;
    refusedAt = now;
    return Optional.of(
        wake ->
            batch.forEach(
                (resource, submission) -> {
                  submission.answer = Optional.ofNullable(refusals.get(resource));
                  wake.accept(resource);
                }));
  }

  private Map<FreshetResource<?, ?>, Submission> nextBatch(Catalog catalog, Instant now) {
    Map<FreshetResource<?, ?>, Submission> waiting = new LinkedHashMap<>();
    Map<FreshetResource<?, ?>, Submission> batch = new LinkedHashMap<>();
    for (Submission submission : new TreeMap<>(byReference).values()) {
      if (submission.answer == null) {
        waiting.put(submission.resource, submission);
      } else if (submission.answer.isPresent()) {
        batch.put(submission.resource, submission);
      }
    }
    boolean refusalsHold =
        waiting.isEmpty()
            && refusedBy != null
            && refusedBy.hasSameDefinitions(catalog)
            && now.isBefore(refusedAt.plus(REFUSAL_LIFETIME));
    if (refusalsHold || waiting.size() > BATCH_SIZE) {
      batch.clear();
    }
    SpecBatch.inOrder(waiting.keySet()).stream()
        .limit(BATCH_SIZE)
        .forEach(resource -> batch.put(resource, waiting.get(resource)));
    return batch;
  }
}
