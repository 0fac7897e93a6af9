package dev.freshet.connector.debezium;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.secret.Credentials;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.SourceSpec;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Connects, takes a snapshot when one is due, and otherwise follows the log. */
public final class DatabaseSource implements Source {
  private static final Duration MIN_RETRY_PAUSE = Duration.ofSeconds(3);
  private static final Duration MAX_RETRY_PAUSE = Duration.ofMinutes(5);
  /** With a pause between commits, a steady trickle of transactions makes fewer, larger files. */
  private static final Duration PAUSE = Duration.ofMillis(100);

  /** Connects to a kind of database. */
  public interface Opener {
    SourceDatabase open(SourceContext context, Credentials secret) throws SQLException;
  }

  private final SourceContext context;
  private final Opener opener;
  private Credentials secret = Credentials.NONE;
  private SourceDatabase database;
  private LogFollower follower;
  private Duration failedWork = Duration.ZERO;
  /** Where to end a commit, so that the transactions before a bad one are not held back with it. */
  private LogPosition stopAt;

  public DatabaseSource(SourceContext context, Opener opener) {
    this.context = context;
    this.opener = opener;
  }

  @Override
  public Duration pause() {
    return PAUSE;
  }

  /** A snapshot that fails near its end must not keep the source busy. */
  @Override
  public Duration pauseAfterFailure() {
    return Collections.min(
        List.of(MIN_RETRY_PAUSE.plus(failedWork.multipliedBy(4)), MAX_RETRY_PAUSE));
  }

  @Override
  public Outcome poll(Committer committer) {
    failedWork = Duration.ZERO;
    try {
      return advance(committer);
    } catch (InterruptedException e) {
      close();
      Thread.currentThread().interrupt();
      throw new FreshetException(SqlState.CANCELLED, "the job was stopped");
    } catch (SQLException | RuntimeException e) {
      stopAt = follower == null ? null : follower.lastGoodCommit();
      close();
      if (stopAt != null) {
        return Outcome.UNDECIDED;
      }
      SourceSpec source = context.spec().source();
      throw e instanceof FreshetException
          ? (FreshetException) e
          : secret.failure(source.kind() + " at " + source.address(), e);
    }
  }

  private Outcome advance(Committer committer) throws SQLException, InterruptedException {
    if (database == null) {
      secret = context.credentials();
      database = opener.open(context, secret);
    }
    SnapshotLoad snapshot = new SnapshotLoad(database, context.spec());
    if (context.mode() == SourceContext.Mode.PREVIEW) {
      DatabaseWork.commit(committer, snapshot::preview);
      return Outcome.CAUGHT_UP;
    }
    if (follower == null) {
      if (!database.tryLock()) {
        return Outcome.STANDING_BY;
      }
      committer.declareLeftovers(database.leftovers());
      Optional<Bookmark> bookmark =
          committer.commit(delivery -> Bookmark.read(delivery, context.spec()));
      if (bookmark.isEmpty()) {
        Instant start = Instant.now();
        try {
          DatabaseWork.commit(committer, snapshot::load);
        } finally {
          failedWork = Duration.between(start, Instant.now());
        }
        return Outcome.CAUGHT_UP;
      }
      follower = new LogFollower(database, context, bookmark.get(), stopAt);
    }
    Outcome outcome = follower.poll(committer);
    if (follower.needsSnapshot()) {
      close();
      return Outcome.UNDECIDED;
    }
    return outcome;
  }

  @Override
  public void close() {
    boolean wasInterrupted = Thread.interrupted();
    SourceDatabase connected = database;
    LogFollower following = follower;
    database = null;
    follower = null;
    try (connected) {
      if (following != null) {
        following.close();
      }
    } catch (SQLException | RuntimeException e) {
      // A broken connection cannot say goodbye, and the server frees what it held by itself.
      return;
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
