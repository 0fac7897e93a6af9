package dev.freshet.crds;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.Serialization;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps tables in step with files, Kafka topics or a database. */
@Group(FreshetResource.GROUP)
@Version(FreshetResource.VERSION)
public final class SyncJob extends FreshetResource<SyncJobSpec, SyncJobStatus>
    implements WarehouseMember {
  /** Each new value makes the job read its source again. */
  public static final String RESNAPSHOT = FreshetResource.GROUP + "/resnapshot";

  private static final long serialVersionUID = 1L;

  /** The spec as {@code system.apply_sync_job} takes it. Equal specs give equal text. */
  public String specJson() {
    ObjectNode json = Serialization.jsonMapper().valueToTree(spec);
    json.remove(List.of("warehouse", "pod"));
    resnapshotToken().ifPresent(token -> json.put("resnapshot", token));
    return json.toString();
  }

  public Optional<String> resnapshotToken() {
    return annotation(RESNAPSHOT);
  }

  /** The Secret that its source names. */
  public Optional<String> secretName() {
    return servers()
        .map(server -> server.secretRef)
        .filter(Objects::nonNull)
        .map(secret -> secret.name)
        .findFirst();
  }

  private Stream<SyncJobSpec.Server> servers() {
    return Stream.of(spec.source.kafka, spec.source.postgres, spec.source.mysql)
        .filter(Objects::nonNull);
  }

  @Override
  public Optional<String> wantedWarehouse() {
    return Optional.ofNullable(spec.warehouse);
  }

  @Override
  public Optional<PodSettings> podSettings() {
    return Optional.ofNullable(spec.pod);
  }

  @Override
  public Optional<String> boundWarehouse() {
    return Optional.ofNullable(status).map(observed -> observed.warehouse);
  }

  /** Columns, types and keys are checked by the warehouse, against its tables. */
  @Override
  public List<String> problems() {
    List<String> problems = PodSettings.problems(spec.pod);
    if (servers().count() + (spec.source.files == null ? 0 : 1) != 1) {
      problems.add("spec.source: expected exactly one of files, kafka, postgres, mysql");
    }
    if (spec.source.files != null) {
      VolumePaths.problem("spec.source.files.path", spec.source.files.path)
          .ifPresent(problems::add);
    }
    return problems;
  }
}
