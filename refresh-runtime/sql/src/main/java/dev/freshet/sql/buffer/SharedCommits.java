package dev.freshet.sql.buffer;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.result.Errors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Commits workspaces in groups. Whoever comes while a commit is under way joins the next, which one
 * of its members carries out for all. Each is checked against those before it, so the outcome is
 * that of running them one by one.
 */
public final class SharedCommits {
  private static final int MAX_ATTEMPTS = 20;
  private static final long MAX_GATHERING_NANOS = 30_000_000;

  private final Supplier<Workspace> opener;
  private final Lock lock = new ReentrantLock();
  private final Condition joined = lock.newCondition();
  private final Condition ended = lock.newCondition();
  private List<Member> waiting = new ArrayList<>();
  private boolean isUnderWay;

  /** How many were at work during the last commit, and until when they are worth waiting for. */
  private int expected;

  private long gatherUntilNanos = System.nanoTime();

  public SharedCommits(Supplier<Workspace> opener) {
    this.opener = opener;
  }

  /**
   * Returns once the work is durable, or throws as {@link Transaction#commit} does.
   *
   * @param redo if the work may be done again unseen, what does that, on any thread
   */
  public void commit(Workspace work, Optional<Consumer<Workspace>> redo) {
    Member member = new Member(work, redo);
    List<Member> group = join(member);
    if (!group.isEmpty()) {
      lead(group);
    }
    if (member.failure != null) {
      throw member.failure;
    }
  }

  /** Waits until the member's work has ended, or gives the group that it is to lead. */
  private List<Member> join(Member member) {
    lock.lock();
    try {
      waiting.add(member);
      if (waiting.size() >= expected) {
        joined.signal();
      }
      while (isUnderWay && !member.hasEnded) {
        ended.awaitUninterruptibly();
      }
      if (member.hasEnded) {
        return List.of();
      }
      isUnderWay = true;
      gather();
      List<Member> group = waiting;
      waiting = new ArrayList<>();
      return group;
    } finally {
      lock.unlock();
    }
  }

  /** Without this, busy clients would settle into two groups that wait for each other. */
  private void gather() {
    try {
      long left = gatherUntilNanos - System.nanoTime();
      while (waiting.size() < expected && left > 0) {
        left = joined.awaitNanos(left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void lead(List<Member> group) {
    long start = System.nanoTime();
    try {
      commitAll(group);
    } finally {
      lock.lock();
      group.forEach(member -> member.hasEnded = true);
      expected = group.size() + waiting.size();
      long end = System.nanoTime();
      gatherUntilNanos = end + Math.min(MAX_GATHERING_NANOS, end - start);
      isUnderWay = false;
      ended.signalAll();
      lock.unlock();
    }
  }

  private void commitAll(List<Member> group) {
    for (int attempt = 1; ; attempt++) {
      try (Workspace shared = opener.get()) {
        group.forEach(member -> member.enter(shared));
        shared.transaction().commit();
        return;
      } catch (RuntimeException | Error thrown) {
        FreshetException error = Errors.explain(thrown);
        if (error.state() == SqlState.SERIALIZATION_FAILURE && attempt < MAX_ATTEMPTS) {
          continue;
        }
        if (group.size() == 1 || error.state() == SqlState.COMMIT_OUTCOME_UNKNOWN) {
          group.forEach(member -> member.failure = error);
        } else {
          // One member's rows must not fail the others.
          group.forEach(member -> commitAll(List.of(member)));
        }
        return;
      }
    }
  }

  private static final class Member {
    private final Workspace work;
    private final Optional<Consumer<Workspace>> redo;
    private Workspace latestWork;
    private FreshetException failure;
    private boolean hasEnded;

    Member(Workspace work, Optional<Consumer<Workspace>> redo) {
      this.work = work;
      this.redo = redo;
      latestWork = work;
    }

    void enter(Workspace shared) {
      failure =
          latestWork == work && shared.absorb(work) || isRedoneIn(shared)
              ? null
              : Workspace.conflict();
    }

    /** Any error is left for the member to meet again on its own. */
    private boolean isRedoneIn(Workspace shared) {
      if (redo.isEmpty()) {
        return false;
      }
      latestWork = shared.inner();
      try {
        redo.get().accept(latestWork);
      } catch (FreshetException e) {
        return false;
      }
      return shared.absorb(latestWork);
    }
  }
}
