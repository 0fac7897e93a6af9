package dev.freshet.crds;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.Serialization;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A fact or dimension table that is computed daily, with a partition for each business date. */
@Group(FreshetResource.GROUP)
@Version(FreshetResource.VERSION)
public final class LogicalTable extends TableResource<LogicalTableSpec, LogicalTableStatus> {
  private static final long serialVersionUID = 1L;

  /** The spec as the warehouse takes it, with what the annotations ask for. */
  public String specJson() {
    ObjectNode json = Serialization.jsonMapper().valueToTree(spec);
    json.remove(List.of("warehouse", "tableName", "pod", "deletionPolicy"));
    json.put("suspend", spec.suspend || isPaused());
    annotation(REFRESH_ANNOTATION).ifPresent(token -> json.put("refresh", token));
    annotation(REBUILD_ANNOTATION).ifPresent(token -> json.put("rebuild", token));
    return json.toString();
  }

  /** Why data delay is off although the spec asks for it. The daily runs go on without it. */
  public Optional<String> dataDelayProblem() {
    String lack = null;
    if (spec.type.equals("Dimension")) {
      lack = "the type Fact";
    } else if (spec.eventTime == null) {
      lack = "an eventTime";
    } else if (spec.primaryKey == null || spec.primaryKey.isEmpty()) {
      lack = "a primaryKey";
    }
    return Optional.ofNullable(spec.dataDelay == null ? null : lack)
        .map(needed -> "spec.dataDelay: data delay is off, as it needs " + needed);
  }

  /** The query and the schedule are checked by the warehouse, which knows their grammar. */
  @Override
  public List<String> problems() {
    List<String> problems = new ArrayList<>(PodSettings.problems(spec.pod));
    if (spec.dataDelay != null && spec.materialization != null && !spec.materialization.isEmpty()) {
      problems.add("spec.materialization: it cannot be combined with dataDelay");
    }
    return problems;
  }
}
