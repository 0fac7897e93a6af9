package dev.freshet.operator.model;

import dev.freshet.crds.PodSettings;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A container's requests and limits: what was set, and defaults that never contradict it. */
public final class PodResources {
  private static final Quantity DEFAULT_CPU_REQUEST = new Quantity("100m");
  private static final Quantity DEFAULT_MEMORY_REQUEST = new Quantity("256Mi");
  private static final long DEFAULT_REFRESH_MEBIBYTES = 1024;
  private static final String CPU = "cpu";
  private static final String MEMORY = "memory";

  private PodResources() {}

  public static long mebibytes(Quantity memory) {
    return -Math.floorDiv(-Quantity.getAmountInBytes(memory).longValue(), 1 << 20);
  }

  /** The memory limit of a refresh pod, in MiB, until one has run out. */
  public static long refreshMemory(PodSettings settings) {
    ResourceRequirements given = of(settings);
    return Optional.ofNullable(given.getLimits().get(MEMORY))
        .map(PodResources::mebibytes)
        .orElse(Math.max(DEFAULT_REFRESH_MEBIBYTES, mebibytes(given.getRequests().get(MEMORY))));
  }

  static ResourceRequirements of(PodSettings settings) {
    Optional<PodSettings.Resources> given = Optional.ofNullable(settings.resources);
    Map<String, Quantity> limits = amounts(given.map(resources -> resources.limits));
    Map<String, Quantity> requests = amounts(given.map(resources -> resources.requests));
    requests.putIfAbsent(CPU, least(DEFAULT_CPU_REQUEST, limits.get(CPU)));
    requests.putIfAbsent(MEMORY, least(DEFAULT_MEMORY_REQUEST, limits.get(MEMORY)));
    return new ResourceRequirements(limits, requests);
  }

  /** A pod whose limit was raised is known to need the memory, so it requests all of it. */
  static ResourceRequirements ofRefresh(PodSettings settings, long memoryMebibytes) {
    ResourceRequirements resources = of(settings);
    Quantity limit = new Quantity(memoryMebibytes + "Mi");
    resources.getLimits().put(MEMORY, limit);
    if (memoryMebibytes > refreshMemory(settings)) {
      resources.getRequests().put(MEMORY, limit);
    }
    return resources;
  }

  private static Map<String, Quantity> amounts(Optional<PodSettings.Amounts> given) {
    Map<String, Quantity> amounts = new TreeMap<>();
    given.map(all -> all.cpu).ifPresent(cpu -> amounts.put(CPU, cpu));
    given.map(all -> all.memory).ifPresent(memory -> amounts.put(MEMORY, memory));
    return amounts;
  }

  private static Quantity least(Quantity amount, Quantity limit) {
    return limit != null
            && Quantity.getAmountInBytes(limit).compareTo(Quantity.getAmountInBytes(amount)) < 0
        ? limit
        : amount;
  }
}
