package dev.freshet.sync;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.sync.mapping.Mapper;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.spec.SyncSpec;
import dev.freshet.sync.write.Delivery;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Commits for one spec of a job. Every commit reads and writes the job's property, so of two
 * runners that did the same work only one commits it, and none commits for a spec that has been
 * replaced.
 */
final class JobCommitter implements Source.Committer {
  private final Warehouse warehouse;
  private final String name;
  private final SyncSpec spec;

  private final List<Mapper> mappers;
  private final long rowLimit;

  JobCommitter(
      Warehouse warehouse, String name, SyncSpec spec, JobEnvironment environment, long rowLimit) {
    this.mappers = environment.mappersFor(spec);
    this.rowLimit = rowLimit;
    this.warehouse = warehouse;
    this.name = name;
    this.spec = spec;
  }

  @Override
  public <T> T commit(Function<Delivery, T> work) {
    boolean hasCommitted = false;
    try (Transaction transaction = warehouse.begin()) {
      SyncStatus job = read(transaction);
      Delivery delivery = new Delivery(transaction, name, spec, mappers, rowLimit);
      delivery.setAwaitsResnapshot(job.awaitsResnapshot());
      T result = work.apply(delivery);
      if (delivery.finish()) {
        job.after(delivery, Instant.now()).store(transaction);
        transaction.commit();
        hasCommitted = true;
      }
      return result;
    } finally {
      if (!hasCommitted) {
        mappers.forEach(Mapper::forget);
      }
    }
  }

  @Override
  public void declareLeftovers(String description) {
    report(job -> job.withLeftovers(description));
  }

  SyncSpec spec() {
    return spec;
  }

  /** Changes the job's status. One that would stay the same costs no transaction. */
  void report(UnaryOperator<SyncStatus> change) {
    if (SyncJobs.status(warehouse.latest(), name)
        .filter(job -> change.apply(job).equals(job))
        .isEmpty()) {
      try (Transaction transaction = warehouse.begin()) {
        change.apply(read(transaction)).store(transaction);
        transaction.commit();
      }
    }
  }

  private SyncStatus read(Transaction transaction) {
    return SyncStatus.read(transaction, name)
        .filter(job -> job.hasSpec(spec))
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.SERIALIZATION_FAILURE, "sync job \"" + name + "\" has changed"));
  }
}
