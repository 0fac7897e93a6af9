package dev.freshet.cli.pipeline;

import dev.freshet.cli.console.Console;
import dev.freshet.cli.console.ConsoleClient;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.LogicalTable;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.TableResource;
import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseMember;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.status.Binding;
import dev.freshet.operator.status.Finding;
import dev.freshet.operator.status.Reason;
import dev.freshet.operator.status.SpecChecks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds what would stall, by the operator's own checks and a trial in a throwaway warehouse. */
public final class Validation {
  private final Console console;
  private final Path scratch;
  private final Optional<Path> against;
  private final Set<String> problems = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();

  /** The scratch folder is empty, and the caller removes it. */
  public Validation(Console console, Path scratch, Optional<Path> against) {
    this.console = console;
    this.scratch = scratch;
    this.against = against;
  }

  /** Prints what it could not check and what would change, and throws all the problems at once. */
  public void check(List<Path> paths) {
    Pipeline pipeline = Pipeline.read(paths, error -> problems.add(error.getMessage()));
    List<Warehouse> warehouses =
        pipeline.resources(Warehouse.class).stream()
            .map(ResourceDocument::resource)
            .collect(Collectors.toList());
    if (against.isPresent() && warehouses.size() > 1) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED, "--against takes the files of one Warehouse");
    }
    Map<Optional<Warehouse>, List<ResourceDocument<?>>> members = new LinkedHashMap<>();
    for (ResourceDocument<?> document : pipeline.documents()) {
      FreshetResource<?, ?> resource = document.resource();
      if (resource instanceof Warehouse) {
        report(document, SpecChecks.of((Warehouse) resource, warehouses));
      } else {
        Binding binding = Binding.resolve((WarehouseMember) resource, warehouses);
        if (!report(document, checkMember(document, binding))) {
          members.computeIfAbsent(binding.warehouse(), key -> new ArrayList<>()).add(document);
        }
      }
    }
    if (members.isEmpty()) {
      members.put(Optional.empty(), List.of());
    }
    members.forEach((warehouse, documents) -> tryOut(pipeline, warehouse, documents));

    notes.forEach(console::println);
    if (!problems.isEmpty()) {
      console.flush();
      throw new FreshetException(SqlState.INVALID_PARAMETER_VALUE, String.join("\n", problems));
    }
    console.println(
        "No problems in "
            + pipeline.documents().size()
            + " resources and "
            + pipeline.scripts().size()
            + " scripts.");
  }

  private Optional<Finding> checkMember(ResourceDocument<?> document, Binding binding) {
    FreshetResource<?, ?> resource = document.resource();
    Optional<Finding> own =
        resource instanceof TableResource
            ? SpecChecks.of((TableResource<?, ?>) resource)
            : Optional.empty();
    if (resource instanceof LogicalTable) {
      report(
          document,
          ((LogicalTable) resource).dataDelayProblem().map(Reason.DATA_DELAY_OFF::because));
    }
    if (resource instanceof SyncJob) {
      notes.add("Not checked: that SyncJobs can reach and read their sources.");
    }
    if (binding.warehouse().isEmpty()) {
      notes.add("Not checked: what a Warehouse that is not in these files allows.");
      return own.or(
          () -> binding.obstacle().filter(finding -> finding.reason() != Reason.WAREHOUSE_MISSING));
    }
    Warehouse warehouse = binding.warehouse().get();
    return own.or(() -> SpecChecks.ofAccount((WarehouseMember) resource, warehouse))
        .or(
            () ->
                resource instanceof SyncJob
                    ? SpecChecks.ofSource((SyncJob) resource, warehouse)
                    : Optional.empty())
        .or(() -> document.pathProblem().map(Reason.INVALID_SPEC::because));
  }

  /** Returns whether there was a problem. A finding's message starts with its field. */
  private boolean report(ResourceDocument<?> document, Optional<Finding> finding) {
    finding
        .map(Finding::message)
        .ifPresent(
            message -> problems.add(document.placeOf(message.split(":")[0]) + ": " + message));
    return finding.isPresent();
  }

  private void tryOut(
      Pipeline pipeline, Optional<Warehouse> warehouse, List<ResourceDocument<?>> documents) {
    Path folder =
        scratch.resolve(warehouse.map(Warehouse::name).map(name -> "of-" + name).orElse("other"));
    try (Trial trial = new Trial(folder, against, new ConsoleClient(console))) {
      warehouse.ifPresent(found -> trial.setTimeZone(found.getSpec().timeZone));
      if (against.isPresent()) {
        Set<String> present =
            pipeline.documents().stream()
                .map(document -> document.resource().reference())
                .collect(Collectors.toSet());
        trial
            .releaseAllBut(present)
            .forEach(reference -> notes.add("Not in these files: " + reference));
      }
      boolean isRefused = warehouse.flatMap(trial::declare).isPresent();
      Map<String, SqlFailure> refusals = trial.apply(pipeline.scripts(), documents);
      if (isRefused) {
        // It may have needed a role that a script creates.
        trial
            .declare(warehouse.get())
            .ifPresent(
                error -> problems.add(warehouse.get().reference() + ": " + error.getMessage()));
      }
      Set<String> unknown = tablesOfUnknownShape(pipeline);
      refusals.forEach(
          (place, failure) -> {
            Optional<String> missing =
                failure.missingTable().filter(name -> against.isEmpty() || unknown.contains(name));
            if (missing.isPresent()) {
              notes.add(
                  "Not checked: "
                      + place
                      + "it reads "
                      + missing.get()
                      + ", whose columns are not known here.");
            } else {
              problems.add(place + failure.getMessage());
            }
          });
      against.ifPresent(any -> notes.addAll(trial.changes()));
    }
  }

  /** If one of these is missing after the trial, the cause is elsewhere, or in the data. */
  private static Set<String> tablesOfUnknownShape(Pipeline pipeline) {
    Set<String> names = new HashSet<>();
    for (ResourceDocument<?> document : pipeline.documents()) {
      if (document.resource() instanceof TableResource) {
        names.add(((TableResource<?, ?>) document.resource()).tableName());
      } else if (document.resource() instanceof SyncJob) {
        ((SyncJob) document.resource()).getSpec().tables.forEach(table -> names.add(table.target));
      }
    }
    return names;
  }
}
