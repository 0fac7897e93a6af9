package dev.freshet.schedule;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/** How far a table may lag behind its sources: a duration, or whatever its dependants need. */
public final class Freshness {
  /** Refreshed only as part of a dependant's refresh. */
  public static final Freshness DOWNSTREAM = new Freshness(null);

  private static final Duration MIN_LAG = Duration.ofSeconds(1);

  private final Duration maxLag;

  private Freshness(Duration maxLag) {
    this.maxLag = maxLag;
  }

  public static Freshness of(Duration maxLag) {
    return new Freshness(Objects.requireNonNull(maxLag));
  }

  /**
   * Reads {@code Downstream}, in any letter case, or a duration of at least one second.
   *
   * @throws InvalidDurationException if the text is neither
   */
  public static Freshness parse(String text) {
    if (text.strip().equalsIgnoreCase("downstream")) {
      return DOWNSTREAM;
    }
    Duration maxLag = Durations.parse(text);
    if (maxLag.compareTo(MIN_LAG) < 0) {
      throw new InvalidDurationException(text, 1, "a freshness is at least 1s");
    }
    return of(maxLag);
  }

  /** Empty for {@link #DOWNSTREAM}. */
  public Optional<Duration> maxLag() {
    return Optional.ofNullable(maxLag);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Freshness && Objects.equals(maxLag, ((Freshness) other).maxLag);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(maxLag);
  }

  /** The form that {@link #parse} reads back. */
  @Override
  public String toString() {
    return maxLag == null ? "Downstream" : Durations.format(maxLag);
  }
}
