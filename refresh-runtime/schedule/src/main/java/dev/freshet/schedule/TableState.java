package dev.freshet.schedule;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** What scheduling needs to know of one dynamic table: a part of its row in system.tables. */
public final class TableState {
  private final String name;
  private final Freshness freshness;
  private final List<String> sources;
  private final boolean suspended;
  private final boolean loaded;
  private final boolean awaitsLoad;
  private final Instant staleSince;
  private final Instant choresAt;
  private final Duration lastDuration;
  private final Failures failures;

  private TableState(Builder builder) {
    name = builder.name;
    freshness = builder.freshness;
    sources = builder.sources;
    suspended = builder.suspended;
    loaded = builder.loaded;
    awaitsLoad = builder.awaitsLoad;
    staleSince = builder.staleSince;
    choresAt = builder.choresAt;
    lastDuration = builder.lastDuration;
    failures = builder.failures;
  }

  /** Starts from a table that is active, loaded, up to date and has not failed. */
  public static Builder builder(String name, Freshness freshness) {
    return new Builder(name, freshness);
  }

  public String name() {
    return name;
  }

  public Freshness freshness() {
    return freshness;
  }

  /** The tables that its query reads, dynamic or not. */
  public List<String> sources() {
    return sources;
  }

  public boolean isSuspended() {
    return suspended;
  }

  /**
   * Whether it looks up a table whose first load has not finished, and so must not be refreshed.
   */
  public boolean awaitsLoad() {
    return awaitsLoad;
  }

  /** Whether a refresh of its current definition has committed. */
  public boolean isLoaded() {
    return loaded;
  }

  /** The oldest source change, direct or upstream, that it lacks. Empty if it is up to date. */
  public Optional<Instant> staleSince() {
    return Optional.ofNullable(staleSince);
  }

  /** When its freshness is missed, unless a refresh has committed by then. */
  public Optional<Instant> deadline() {
    return staleSince().flatMap(since -> freshness.maxLag().map(since::plus));
  }

  /** When it needs a refresh even if no source changes: to retry lookups, or tend partitions. */
  public Optional<Instant> choresAt() {
    return Optional.ofNullable(choresAt);
  }

  public Duration lastDuration() {
    return lastDuration;
  }

  /** Empty unless its latest refresh failed. */
  public Optional<Failures> failures() {
    return Optional.ofNullable(failures);
  }

  /** Collects the fields of a {@link TableState}. */
  public static final class Builder {
    private final String name;
    private final Freshness freshness;
    private List<String> sources = List.of();
    private boolean suspended;
    private boolean loaded = true;
    private boolean awaitsLoad;
    private Instant staleSince;
    private Instant choresAt;
    private Duration lastDuration = Duration.ZERO;
    private Failures failures;

    private Builder(String name, Freshness freshness) {
      this.name = name;
      this.freshness = freshness;
    }

    public Builder sources(Collection<String> names) {
      sources = List.copyOf(names);
      return this;
    }

    public Builder suspended() {
      suspended = true;
      return this;
    }

    public Builder awaitingLoad() {
      awaitsLoad = true;
      return this;
    }

    public Builder generations(long defined, long refreshed) {
      loaded = refreshed > 0 && refreshed >= defined;
      return this;
    }

    /** Null means up to date. */
    public Builder staleSince(Instant oldestChange) {
      staleSince = oldestChange;
      return this;
    }

    /** Null means never. */
    public Builder choresAt(Instant time) {
      choresAt = time;
      return this;
    }

    public Builder lastDuration(Duration duration) {
      lastDuration = duration;
      return this;
    }

    /** Null means that the latest refresh did not fail. */
    public Builder failures(Failures inARow) {
      failures = inARow;
      return this;
    }

    public TableState build() {
      return new TableState(this);
    }
  }
}
