package dev.freshet.engine.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** When a {@link Lookup} is tried again, and its limits towards an outside database. */
public final class LookupPolicy {
  /** An outcome that may call for another attempt. */
  public enum Trigger {
    EMPTY_RESULT,
    EXCEPTION
  }

  /** How long a row waits: the first delay, which each attempt multiplies, up to the longest. */
  public static final class Delays {
    private final Duration first;
    private final double multiplier;
    private final Duration longest;

    public Delays(Duration first, double multiplier, Duration longest) {
      this.first = first;
      this.multiplier = multiplier;
      this.longest = longest;
    }

    public long millisAfter(int attempts) {
      return (long)
          Math.min(longest.toMillis(), first.toMillis() * Math.pow(multiplier, attempts - 1));
    }
  }

  private final Set<Trigger> triggers = EnumSet.noneOf(Trigger.class);
  private final int maxAttempts;
  private final Delays delays;
  private final int capacity;
  private final Duration timeout;

  /** The attempts include the first. */
  public LookupPolicy(
      Set<Trigger> triggers, int maxAttempts, Delays delays, int capacity, Duration timeout) {
    this.triggers.addAll(triggers);
    this.maxAttempts = maxAttempts;
    this.delays = delays;
    this.capacity = capacity;
    this.timeout = timeout;
  }

  static LookupPolicy fromJson(JsonNode json) {
    Set<Trigger> triggers = EnumSet.noneOf(Trigger.class);
    json.get("triggers").forEach(trigger -> triggers.add(Trigger.valueOf(trigger.asText())));
    return new LookupPolicy(
        triggers,
        json.get("maxAttempts").asInt(),
        new Delays(
            Duration.ofMillis(json.get("delayMs").asLong()),
            json.get("multiplier").asDouble(),
            Duration.ofMillis(json.get("maxDelayMs").asLong())),
        json.get("capacity").asInt(),
        Duration.ofMillis(json.get("timeoutMs").asLong()));
  }

  JsonNode toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode names = json.putArray("triggers");
    triggers.forEach(trigger -> names.add(trigger.name()));
    return json.put("maxAttempts", maxAttempts)
        .put("delayMs", delays.first.toMillis())
        .put("multiplier", delays.multiplier)
        .put("maxDelayMs", delays.longest.toMillis())
        .put("capacity", capacity)
        .put("timeoutMs", timeout.toMillis());
  }

  public boolean retriesOn(Trigger trigger) {
    return triggers.contains(trigger);
  }

  public int maxAttempts() {
    return maxAttempts;
  }

  public Delays delays() {
    return delays;
  }

  /** The most requests that may be under way at once. */
  public int capacity() {
    return capacity;
  }

  /** For one request. */
  public Duration timeout() {
    return timeout;
  }

  /** For EXPLAIN; empty if nothing is tried again. */
  String describeRetries() {
    return triggers.isEmpty()
        ? ""
        : triggers.stream()
            .map(trigger -> trigger.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .collect(Collectors.joining(" or ", ", up to " + maxAttempts + " attempts on ", ""));
  }
}
