package dev.freshet.operator.apply;

import dev.freshet.crds.FreshetResource;
import dev.freshet.operator.catalog.SqlFailure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Applies as many of some specs as can be, and says why each of the others was refused. */
public final class SpecBatch {
  /** A warehouse. */
  public interface Target {
    void apply(FreshetResource<?, ?> resource) throws SqlFailure;

    /** Commits all that the work applies, or nothing. */
    void inTransaction(Work work) throws SqlFailure;
  }

  /** Calls of {@link Target#apply}. */
  public interface Work {
    void run() throws SqlFailure;
  }

  private final Target target;
  private final Map<FreshetResource<?, ?>, SqlFailure> refusals = new LinkedHashMap<>();

  private SpecBatch(Target target) {
    this.target = target;
  }

  /**
   * @return the refusals; every other spec is in the warehouse
   * @throws SqlFailure if the warehouse did not answer
   */
  public static Map<FreshetResource<?, ?>, SqlFailure> apply(
      Collection<? extends FreshetResource<?, ?>> resources, Target target) throws SqlFailure {
    SpecBatch batch = new SpecBatch(target);
    List<FreshetResource<?, ?>> remaining = inOrder(resources);
    int before;
    do {
      before = remaining.size();
      batch.applySingly(remaining);
      batch.applyGroups();
      remaining.retainAll(batch.refusals.keySet());
    } while (!remaining.isEmpty() && remaining.size() < before);
    Cycles.explain(batch.refusals);
    return batch.refusals;
  }

  /** The order in which the specs are most likely to be accepted. */
  public static List<FreshetResource<?, ?>> inOrder(
      Collection<? extends FreshetResource<?, ?>> resources) {
    return new Mentions(resources).upstreamFirst();
  }

  private void applySingly(List<FreshetResource<?, ?>> resources) throws SqlFailure {
    for (FreshetResource<?, ?> resource : resources) {
      try {
        target.apply(resource);
        refusals.remove(resource);
      } catch (SqlFailure failure) {
        refusals.put(resource, requireRefusal(failure));
      }
    }
  }

  /** A spec that would break its dependants may be fine along with their new specs. */
  private void applyGroups() throws SqlFailure {
    Mentions mentions = new Mentions(refusals.keySet());
    Set<FreshetResource<?, ?>> tried = new HashSet<>();
    for (FreshetResource<?, ?> resource : List.copyOf(refusals.keySet())) {
      if (!tried.contains(resource) && refusals.get(resource).breaksDependants()) {
        List<FreshetResource<?, ?>> group = mentions.groupOf(resource);
        tried.addAll(group);
        applyTogether(group);
      }
    }
  }

  /**
   * A member that fails is tried last, and then left out, so that only its own error is held
   * against it. The group is changed on the way.
   */
  private void applyTogether(List<FreshetResource<?, ?>> group) throws SqlFailure {
    Set<FreshetResource<?, ?>> deferred = new HashSet<>();
    while (group.size() > 1) {
      List<FreshetResource<?, ?>> applied = new ArrayList<>();
      try {
        target.inTransaction(
            () -> {
              for (FreshetResource<?, ?> member : group) {
                target.apply(member);
                applied.add(member);
              }
            });
        group.forEach(refusals::remove);
        return;
      } catch (SqlFailure failure) {
        requireRefusal(failure);
        if (applied.size() == group.size()) {
          // The commit was refused, and its error names the dependants that have yet to change.
          group.forEach(member -> refusals.put(member, failure));
          return;
        }
        FreshetResource<?, ?> culprit = group.remove(applied.size());
        refusals.put(culprit, failure);
        if (deferred.add(culprit)) {
          group.add(culprit);
        }
      }
    }
  }

  private static SqlFailure requireRefusal(SqlFailure failure) throws SqlFailure {
    if (failure.isTransient()) {
      throw failure;
    }
    return failure;
  }
}
