package dev.freshet.refresh.age;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a partitioned dynamic table does with old partitions. */
public final class Aging {
  /** Every partition stays, and stays active. */
  public static final Aging NONE = new Aging(Lifetime.FOREVER, Lifetime.FOREVER, DailyHours.ALWAYS);

  private final Lifetime activeFor;
  private final Lifetime retainFor;
  private final DailyHours backfillHours;

  public Aging(Lifetime activeFor, Lifetime retainFor, DailyHours backfillHours) {
    this.activeFor = activeFor;
    this.retainFor = retainFor;
    this.backfillHours = backfillHours;
  }

  /** A field that is missing has its default. */
  public static Aging fromJson(JsonNode json) {
    return new Aging(
        field(json, "activeFor", Lifetime::parse, NONE.activeFor),
        field(json, "retainFor", Lifetime::parse, NONE.retainFor),
        field(json, "backfillHours", DailyHours::parse, NONE.backfillHours));
  }

  private static <T> T field(JsonNode json, String name, Function<String, T> parser, T missing) {
    try {
      return json.hasNonNull(name) ? parser.apply(json.get(name).asText()) : missing;
    } catch (FreshetException e) {
      throw e.in("partitioning." + name);
    }
  }

  public ObjectNode toJson() {
    return JsonNodeFactory.instance
        .objectNode()
        .put("activeFor", activeFor.toString())
        .put("retainFor", retainFor.toString())
        .put("backfillHours", backfillHours.toString());
  }

  public Lifetime activeFor() {
    return activeFor;
  }

  public Lifetime retainFor() {
    return retainFor;
  }

  public DailyHours backfillHours() {
    return backfillHours;
  }

  public Aging withActiveFor(Lifetime lifetime) {
    return new Aging(lifetime, retainFor, backfillHours);
  }

  public Aging withRetainFor(Lifetime lifetime) {
    return new Aging(activeFor, lifetime, backfillHours);
  }

  public Aging withBackfillHours(DailyHours hours) {
    return new Aging(activeFor, retainFor, hours);
  }

  /** When a day next freezes, or passes its retention. */
  public Optional<Instant> nextMove(Instant now, ZoneId zone) {
    return Stream.of(activeFor, retainFor)
        .flatMap(lifetime -> lifetime.nextMove(now, zone).stream())
        .min(Comparator.naturalOrder());
  }

  /** The kind is that of the partition column, or null if there is none. */
  public void checkFits(TypeKind partitionKind) {
    activeFor.checkFits("active_for", partitionKind);
    retainFor.checkFits("retain_for", partitionKind);
    if (!backfillHours.isAlways() && activeFor.isForever()) {
      throw new FreshetException(
          SqlState.INVALID_TABLE_DEFINITION,
          "backfill_hours needs active_for: only frozen partitions are backfilled");
    }
  }
}
