package dev.freshet.crds;

import io.fabric8.kubernetes.api.model.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Where a pod runs, with what, and as whom. A field that is null is left to the Warehouse. */
public final class PodSettings implements Fields {
  public Resources resources;
  public Map<String, String> nodeSelector;
  public List<Toleration> tolerations;
  public String serviceAccountName;

  /** These settings, with each field that the others give in its place. They may be null. */
  public PodSettings overriddenBy(PodSettings others) {
    if (others == null) {
      return this;
    }
    PodSettings merged = new PodSettings();
    merged.resources = others.resources != null ? others.resources : resources;
    merged.nodeSelector = others.nodeSelector != null ? others.nodeSelector : nodeSelector;
    merged.tolerations = others.tolerations != null ? others.tolerations : tolerations;
    merged.serviceAccountName =
        others.serviceAccountName != null ? others.serviceAccountName : serviceAccountName;
    return merged;
  }

  /** What the API server would refuse a pod for, as {@link FreshetResource#problems} words it. */
  static List<String> problems(PodSettings settings) {
    Resources resources = settings == null ? null : settings.resources;
    List<String> problems = new ArrayList<>();
    if (resources != null && resources.requests != null && resources.limits != null) {
      checkRequest("cpu", resources.requests.cpu, resources.limits.cpu, problems);
      checkRequest("memory", resources.requests.memory, resources.limits.memory, problems);
    }
    return problems;
  }

  private static void checkRequest(
      String name, Quantity request, Quantity limit, List<String> problems) {
    if (request != null
        && limit != null
        && Quantity.getAmountInBytes(request).compareTo(Quantity.getAmountInBytes(limit)) > 0) {
      problems.add("spec.pod.resources.requests." + name + ": it is more than the limit");
    }
  }

  /** A container's requests and limits. */
  public static final class Resources implements Fields {
    public Amounts requests;
    public Amounts limits;
  }

  /** Amounts of the resources that Freshet uses. */
  public static final class Amounts implements Fields {
    public Quantity cpu;
    public Quantity memory;
  }

  /** A taint that the pod accepts. */
  public static final class Toleration implements Fields {
    public String key;
    public String operator;
    public String value;
    public String effect;
    public Long tolerationSeconds;
  }
}
