package dev.freshet.sync.source;

import dev.freshet.storage.Transaction;
import dev.freshet.sync.spec.SyncSpec;
import dev.freshet.sync.spec.TargetSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What a source writes in one transaction. */
public final class Delivery {
  private final List<Target> targets = new ArrayList<>();
  private long newFiles;

  public Delivery(Transaction transaction, String jobName, SyncSpec spec) {
    for (TargetSpec target : spec.targets()) {
      targets.add(new Target(transaction, jobName, target, spec.conflictPolicy()));
    }
  }

  public List<Target> targets() {
    return Collections.unmodifiableList(targets);
  }

  public void countNewFile() {
    newFiles++;
  }

  public long newFiles() {
    return newFiles;
  }

  public long rowsWritten() {
    return targets.stream().mapToLong(Target::rowsWritten).sum();
  }

  public boolean hasMovedAPosition() {
    return targets.stream().anyMatch(Target::hasMovedAPosition);
  }
}
