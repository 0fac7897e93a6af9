package dev.freshet.crds;

import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** A catalog of tables with its storage, and the server that answers SQL on it. */
@Group(FreshetResource.GROUP)
@Version(FreshetResource.VERSION)
public final class Warehouse extends FreshetResource<WarehouseSpec, WarehouseStatus> {
  private static final long serialVersionUID = 1L;

  @Override
  public List<String> problems() {
    List<String> problems = PodSettings.problems(spec.pod);
    if ((spec.storage.volumeClaimTemplate == null)
        == (spec.storage.persistentVolumeClaim == null)) {
      problems.add(
          "spec.storage: give exactly one of volumeClaimTemplate and persistentVolumeClaim");
    }
    if (spec.imports != null) {
      addImportProblems(spec.imports, problems);
    }
    if (!ZoneId.getAvailableZoneIds().contains(spec.timeZone)) {
      problems.add(
          "spec.timeZone: \""
              + spec.timeZone
              + "\" is not a time zone such as UTC or Europe/Berlin");
    }
    return problems;
  }

  /** The service account that the resource names, if this Warehouse does not allow it. */
  public Optional<String> forbiddenAccount(WarehouseMember member) {
    return member
        .podSettings()
        .map(settings -> settings.serviceAccountName)
        .filter(
            name ->
                spec.allowedServiceAccounts == null || !spec.allowedServiceAccounts.contains(name))
        .filter(name -> spec.pod == null || !name.equals(spec.pod.serviceAccountName));
  }

  private static void addImportProblems(WarehouseSpec.Import imports, List<String> problems) {
    if ((imports.configMap == null) == (imports.persistentVolumeClaim == null)) {
      problems.add("spec.import: give exactly one of configMap and persistentVolumeClaim");
    } else if (imports.configMap != null && imports.configMap.items != null) {
      for (int i = 0; i < imports.configMap.items.size(); i++) {
        String field = "spec.import.configMap.items[" + i + "].path";
        VolumePaths.problem(field, imports.configMap.items.get(i).path).ifPresent(problems::add);
      }
    }
  }
}
