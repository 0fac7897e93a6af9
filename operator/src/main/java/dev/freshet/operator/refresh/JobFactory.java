package dev.freshet.operator.refresh;

import dev.freshet.crds.PodSettings;
import dev.freshet.crds.TableResource;
import dev.freshet.crds.Warehouse;
import dev.freshet.operator.model.Labels;
import dev.freshet.operator.model.Names;
import dev.freshet.operator.model.Owners;
import dev.freshet.operator.model.PodResources;
import dev.freshet.operator.model.PodTemplates;
import dev.freshet.schedule.Lingering;
import dev.freshet.schedule.TableState;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Builds refresh Jobs. The same facts give the same name, so two operators start one between them.
 */
final class JobFactory {
  private final Pipeline pipeline;
  private final Map<String, TableResource<?, ?>> resources;
  private final PodTemplates pods;
  private long sequence;

  /** The resources are keyed by the name of the table that each manages. */
  JobFactory(Pipeline pipeline, Map<String, TableResource<?, ?>> resources) {
    this.pipeline = pipeline;
    this.resources = resources;
    pods = pipeline.pods();
    sequence = pipeline.jobs().lastSequence();
  }

  /**
   * One pod refreshes all of the tables' chains. It takes each setting from the last table that
   * gives one, but the resources from the table that asks for the most memory.
   */
  PodSettings settings(Collection<String> tableNames) {
    List<PodSettings> given =
        resourcesInChains(tableNames).stream()
            .filter(resource -> pods.warehouse().forbiddenAccount(resource).isEmpty())
            .flatMap(resource -> resource.podSettings().stream())
            .collect(Collectors.toList());
    PodSettings largest = new PodSettings();
    largest.resources =
        given.stream()
            .filter(settings -> settings.resources != null)
            .max(Comparator.comparing(PodResources::refreshMemory))
            .map(settings -> settings.resources)
            .orElse(null);
    return given.stream().reduce(pods.defaults(), PodSettings::overriddenBy).overriddenBy(largest);
  }

  /** Differs if a pod for these tables would be another image, or be set up otherwise. */
  String settingsMark(Collection<String> tableNames) {
    return Names.hash(pods.image() + Serialization.asJson(settings(tableNames)));
  }

  /** The requests are the values of the refresh annotation that it answers, by table. */
  Job build(List<String> tableNames, Map<String, String> requests) {
    Warehouse warehouse = pods.warehouse();
    PodSettings settings = settings(tableNames);
    RunRecord record = record(tableNames, requests);
    record.memoryMebibytes = Math.max(PodResources.refreshMemory(settings), record.raisedMebibytes);

    Set<HasMetadata> owners = new LinkedHashSet<>();
    tableNames.forEach(
        name -> owners.add(resources.containsKey(name) ? resources.get(name) : warehouse));
    owners.addAll(resourcesInChains(tableNames));

    List<String> options = new ArrayList<>(record.lingers ? List.of("--linger") : List.of());
    if (tableNames.stream().anyMatch(pipeline::isLogical)) {
      options.add("--due");
    }
    String json = Serialization.asJson(record);
    String identity = json + warehouse.name() + owners.iterator().next().getMetadata().getUid();
    return new JobBuilder()
        .withNewMetadata()
        .withNamespace(warehouse.namespace())
        .withName(Names.unique(tableNames.get(tableNames.size() - 1), identity, ""))
        .withLabels(Labels.refresh(warehouse))
        .addToAnnotations(RunRecord.ANNOTATION, json)
        .withOwnerReferences(Owners.references(owners))
        .endMetadata()
        .withNewSpec()
        .withBackoffLimit(0)
        .withTemplate(pods.refresh(options, tableNames, settings, record.memoryMebibytes))
        .endSpec()
        .build();
  }

  private RunRecord record(List<String> tableNames, Map<String, String> requests) {
    RunRecord record = new RunRecord();
    record.sequence = ++sequence;
    record.image = pods.image();
    record.settingsMark = settingsMark(tableNames);
    record.chainMark = pipeline.chainMark(pipeline.graph(), tableNames);
    record.requests.putAll(requests);
    record.raisedMebibytes = pipeline.memory().needed(tableNames);
    for (String name : tableNames) {
      record.tables.put(name, pipeline.progressMark(name));
      int failedBefore =
          pipeline.unrecordedFailure(name).map(job -> job.record().attempt).orElse(0);
      record.attempt = Math.max(record.attempt, failedBefore + 1);
      // A request is answered when its Job ends, so that Job does not stay.
      record.lingers |=
          requests.isEmpty() && Lingering.suits(pipeline.graph().table(name).orElseThrow());
    }
    return record;
  }

  /** Upstream first, as far as the order of the names allows. */
  private Set<TableResource<?, ?>> resourcesInChains(Collection<String> tableNames) {
    Set<TableResource<?, ?>> found = new LinkedHashSet<>();
    for (String name : tableNames) {
      List<TableState> chain = new ArrayList<>(pipeline.graph().chain(name));
      Collections.reverse(chain);
      chain.stream()
          .map(table -> resources.get(table.name()))
          .filter(Objects::nonNull)
          .forEach(found::add);
    }
    return found;
  }
}
