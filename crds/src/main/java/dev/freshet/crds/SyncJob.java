package dev.freshet.crds;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.Serialization;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Loads files into tables, and keeps loading those that arrive. */
@Group(FreshetResource.GROUP)
@Version(FreshetResource.VERSION)
public final class SyncJob extends FreshetResource<SyncJobSpec, SyncJobStatus>
    implements WarehouseMember {
  private static final long serialVersionUID = 1L;

  /** The spec as {@code system.apply_sync_job} takes it. Equal specs give equal text. */
  public String specJson() {
    ObjectNode json = Serialization.jsonMapper().valueToTree(spec);
    json.remove("warehouse");
    return json.toString();
  }

  @Override
  public Optional<String> wantedWarehouse() {
    return Optional.ofNullable(spec.warehouse);
  }

  @Override
  public Optional<String> boundWarehouse() {
    return Optional.ofNullable(status).map(observed -> observed.warehouse);
  }

  /** Columns, types and keys are checked by the warehouse, against its tables. */
  @Override
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    VolumePaths.problem("spec.source.files.path", spec.source.files.path).ifPresent(problems::add);
    return problems;
  }
}
