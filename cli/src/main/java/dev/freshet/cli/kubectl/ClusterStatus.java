package dev.freshet.cli.kubectl;

import dev.freshet.cli.OutputOption;
import dev.freshet.cli.console.Console;
import dev.freshet.cli.console.TextTable;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.ResourceStatus;
import dev.freshet.crds.TableResourceStatus;
import io.fabric8.kubernetes.api.model.Condition;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** It reads only the resources, so it works while a warehouse is down. */
@Command(
    name = "status",
    description = "List the resources: whether each is ready and fresh, and if not, why.")
final class ClusterStatus extends PluginCommand {
  private static final List<String> COLUMNS =
      List.of("kind", "name", "ready", "fresh", "reason", "data_time", "compute", "message");

  @Mixin private OutputOption output;

  @Override
  void run(Site site, Console console) {
    output
        .printer(console)
        .print(
            TextTable.of(
                COLUMNS,
                site.resources().stream().map(ClusterStatus::row).collect(Collectors.toList())));
  }

  /** The condition that says most about what is wrong, if anything is. */
  static Optional<Condition> trouble(FreshetResource<?, ?> resource) {
    return Stream.of(
            resource.condition(ResourceStatus.STALLED).filter(ClusterStatus::holds),
            resource.condition(ResourceStatus.RECONCILING).filter(ClusterStatus::holds),
            resource.condition(ResourceStatus.READY).filter(ready -> !holds(ready)),
            resource.condition(ResourceStatus.FRESH).filter(fresh -> !holds(fresh)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  static boolean holds(Condition condition) {
    return "True".equals(condition.getStatus());
  }

  private static List<String> row(FreshetResource<?, ?> resource) {
    Optional<Condition> trouble = trouble(resource);
    Optional<TableResourceStatus> table =
        Optional.<ResourceStatus>ofNullable(resource.getStatus())
            .filter(TableResourceStatus.class::isInstance)
            .map(TableResourceStatus.class::cast);
    return Arrays.asList(
        resource.getKind(),
        resource.name(),
        resource.condition(ResourceStatus.READY).map(Condition::getStatus).orElse("Unknown"),
        resource.condition(ResourceStatus.FRESH).map(Condition::getStatus).orElse(null),
        trouble
            .or(() -> resource.condition(ResourceStatus.RECONCILING))
            .map(Condition::getReason)
            .orElse(null),
        table.map(status -> status.dataTime).orElse(null),
        table.map(status -> status.compute).orElse(null),
        trouble
            .map(Condition::getMessage)
            .or(() -> table.map(status -> status.computeReason))
            .orElse(null));
  }
}
