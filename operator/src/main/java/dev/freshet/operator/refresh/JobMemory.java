package dev.freshet.operator.refresh;

import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.model.PodResources;
import dev.freshet.schedule.TableState;
import io.fabric8.kubernetes.api.model.Quantity;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;

/** How much memory a refresh pod gets. Once raised, it stays so for the table's later Jobs. */
public final class JobMemory {
  private final Pipeline pipeline;

  JobMemory(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** The memory limit, in MiB, with which the table's latest refresh ran out of it. */
  public Optional<Long> exhausted(String tableName) {
    Optional<Instant> recordedAt =
        pipeline.catalog().table(tableName).flatMap(TableRow::ranOutOfMemoryAt);
    return pipeline
        .unrecordedFailure(tableName)
        .filter(RefreshJob::ranOutOfMemory)
        .or(
            () ->
                recordedAt
                    .filter(time -> pipeline.serverReason(tableName).isEmpty())
                    .flatMap(
                        time ->
                            pipeline
                                .jobs()
                                .latestThrough(tableName, job -> !job.createdAt().isAfter(time))))
        .map(job -> job.record().memoryMebibytes);
  }

  /**
   * What follows a limit that was too low. It is no higher once the Warehouse's most is reached.
   */
  public long after(long mebibytes) {
    return Math.max(mebibytes, Math.min(2 * mebibytes, most()));
  }

  /** The least, in MiB, that experience calls for; 0 if none of the tables has run out. */
  long needed(Collection<String> tableNames) {
    long needed = 0;
    for (String name : tableNames) {
      for (TableState table : pipeline.graph().chain(name)) {
        long earlier =
            pipeline
                .jobs()
                .latestThrough(table.name())
                .map(job -> job.record().raisedMebibytes)
                .orElse(0L);
        needed = Math.max(needed, Math.min(earlier, most()));
        needed = Math.max(needed, exhausted(table.name()).map(this::after).orElse(0L));
      }
    }
    return needed;
  }

  private long most() {
    return PodResources.mebibytes(
        new Quantity(pipeline.pods().warehouse().getSpec().serverless.maxMemory));
  }
}
