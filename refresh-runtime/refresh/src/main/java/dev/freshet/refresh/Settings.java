package dev.freshet.refresh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.refresh.age.Aging;
import dev.freshet.schedule.Freshness;

/** What can be changed about a dynamic table without planning its query again. */
public final class Settings {
  private final Freshness freshness;
  private final RefreshMode mode;
  private final Compute compute;
  private final Aging aging;
  private final boolean suspended;

  public Settings(Freshness freshness, RefreshMode mode, Compute compute) {
    this(freshness, mode, compute, Aging.NONE, false);
  }

  private Settings(
      Freshness freshness, RefreshMode mode, Compute compute, Aging aging, boolean suspended) {
    this.aging = aging;
    this.freshness = freshness;
    this.mode = mode;
    this.compute = compute;
    this.suspended = suspended;
  }

  static Settings fromJson(JsonNode json) {
    return new Settings(
        Freshness.parse(json.get("freshness").asText()),
        RefreshMode.parse(json.get("mode").asText()),
        Compute.parse(json.get("compute").asText()),
        Aging.fromJson(json),
        json.get("suspended").asBoolean());
  }

  ObjectNode toJson() {
    return aging
        .toJson()
        .put("freshness", freshness.toString())
        .put("mode", mode.toString())
        .put("compute", compute.toString())
        .put("suspended", suspended);
  }

  public Freshness freshness() {
    return freshness;
  }

  public RefreshMode mode() {
    return mode;
  }

  public Compute compute() {
    return compute;
  }

  public Aging aging() {
    return aging;
  }

  public Settings withAging(Aging newAging) {
    return new Settings(freshness, mode, compute, newAging, suspended);
  }

  /** A suspended table is not scheduled, but still refreshes when someone asks. */
  public boolean isSuspended() {
    return suspended;
  }

  public Settings withFreshness(Freshness newFreshness) {
    return new Settings(newFreshness, mode, compute, aging, suspended);
  }

  public Settings withMode(RefreshMode newMode) {
    return new Settings(freshness, newMode, compute, aging, suspended);
  }

  public Settings withCompute(Compute newCompute) {
    return new Settings(freshness, mode, newCompute, aging, suspended);
  }

  public Settings suspend() {
    return new Settings(freshness, mode, compute, aging, true);
  }

  public Settings resume() {
    return new Settings(freshness, mode, compute, aging, false);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Settings && toJson().equals(((Settings) other).toJson());
  }

  @Override
  public int hashCode() {
    return toJson().hashCode();
  }
}
