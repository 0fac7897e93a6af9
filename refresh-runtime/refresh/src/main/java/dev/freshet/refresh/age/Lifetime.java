package dev.freshet.refresh.age;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.schedule.Durations;
import dev.freshet.schedule.InvalidDurationException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;

/** How long after the end of its day a partition stays active, or is retained. */
public final class Lifetime {
  public static final Lifetime FOREVER = new Lifetime(null);

  private static final String FOREVER_TEXT = "forever";

  private final Duration duration;

  private Lifetime(Duration duration) {
    this.duration = duration;
  }

  /** Reads a duration, or {@code forever}, for which empty text stands too. */
  public static Lifetime parse(String text) {
    try {
      return text.isEmpty() || text.strip().equalsIgnoreCase(FOREVER_TEXT)
          ? FOREVER
          : new Lifetime(Durations.parse(text));
    } catch (InvalidDurationException e) {
      throw new FreshetException(SqlState.INVALID_PARAMETER_VALUE, e.getMessage(), e);
    }
  }

  public boolean isForever() {
    return duration == null;
  }

  /** The oldest day that is within it. */
  public long firstDay(Instant now, ZoneId zone) {
    return isForever()
        ? PartitionDays.EVER
        : LocalDate.ofInstant(now.minus(duration), zone).toEpochDay();
  }

  /** When {@link #firstDay} next moves on. */
  public Optional<Instant> nextMove(Instant now, ZoneId zone) {
    return Optional.ofNullable(duration)
        .map(
            length ->
                LocalDate.ofEpochDay(firstDay(now, zone) + 1)
                    .atStartOfDay(zone)
                    .toInstant()
                    .plus(length));
  }

  /** Refuses a lifetime for partitions that have no age. The kind is null if there are none. */
  public void checkFits(String option, TypeKind partitionKind) {
    if (!isForever() && (partitionKind == null || !PartitionDays.canRead(partitionKind))) {
      throw new FreshetException(
          SqlState.INVALID_TABLE_DEFINITION,
          option
              + " needs a table that is partitioned by a date, a timestamp, or a text or number that spells a date");
    }
  }

  /** The form that {@link #parse} reads back. */
  @Override
  public String toString() {
    return isForever() ? FOREVER_TEXT : Durations.format(duration);
  }
}
