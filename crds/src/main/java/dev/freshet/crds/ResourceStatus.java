package dev.freshet.crds;

import io.fabric8.kubernetes.api.model.Condition;
import java.util.List;
import java.util.Optional;

/** The part of a status that every kind has. */
public abstract class ResourceStatus implements Fields {
  public static final String READY = "Ready";
  public static final String RECONCILING = "Reconciling";
  public static final String STALLED = "Stalled";
  public static final String FRESH = "Fresh";

  public long observedGeneration = -1;
  public List<Condition> conditions = List.of();

  public final Optional<Condition> condition(String type) {
    return conditions.stream().filter(condition -> type.equals(condition.getType())).findAny();
  }
}
