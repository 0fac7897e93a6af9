package dev.freshet.cli.kubectl;

import dev.freshet.cli.OutputOption;
import dev.freshet.cli.console.Console;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.operator.model.Deployments;
import dev.freshet.operator.model.Labels;
import dev.freshet.operator.model.Names;
import dev.freshet.operator.model.Owners;
import dev.freshet.operator.model.PodProblems;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "preview",
    description =
        "Show the first rows that a SyncJob would write, or that a table has. It changes no data.")
final class ClusterPreview extends PluginCommand {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  @Mixin private OutputOption output;

  @Option(
      names = "--limit",
      paramLabel = "N",
      defaultValue = "20",
      description = "The most rows to show of a table.")
  private int limit;

  @Parameters(
      paramLabel = "NAME",
      description = "A SyncJob, or else a table. For a table of a job's name, write table/NAME.")
  private String name;

  @Override
  void run(Site site, Console console) throws SQLException, IOException {
    Optional<FreshetResource<?, ?>> job = site.find(name, SyncJob.class);
    if (job.isPresent()) {
      previewJob(site, (SyncJob) job.get(), console);
      return;
    }
    WarehouseCommands.NamedTable table =
        new WarehouseCommands.NamedTable(site, name.replaceFirst("^table/", ""));
    try (Tunnel server = new Tunnel(site, table.warehouse)) {
      output
          .printer(console)
          .print(server.query("SELECT * FROM " + table.identifier(server) + " LIMIT " + limit));
    }
  }

  /** Only a pod like the job's own can reach its source, and has its Secret. */
  private void previewJob(Site site, SyncJob sync, Console console) {
    var jobs = site.client.batch().v1().jobs().inNamespace(site.namespace);
    Job job = jobs.create(previewOf(site, sync));
    String jobName = job.getMetadata().getName();
    try {
      Pod pod =
          Site.await(
              PATIENCE,
              "Job " + jobName,
              () ->
                  site.newestPod(Map.of("job-name", jobName))
                      .filter(found -> PodProblems.termination(found).isPresent()));
      String log = site.api(pod).getLog().stripTrailing();
      if (PodProblems.failure(pod).isPresent()) {
        throw Site.error(log.replaceFirst("^ERROR: +", ""));
      }
      console.println(log);
    } finally {
      jobs.withName(jobName).withPropagationPolicy(DeletionPropagation.BACKGROUND).delete();
    }
  }

  private Job previewOf(Site site, SyncJob sync) {
    PodTemplateSpec pod =
        Optional.ofNullable(
                site.client
                    .apps()
                    .deployments()
                    .inNamespace(site.namespace)
                    .withName(Deployments.syncName(sync))
                    .get())
            .orElseThrow(
                () ->
                    Site.error(
                        sync.reference() + " has no pod to copy: see 'kubectl freshet status'"))
            .getSpec()
            .getTemplate();
    pod.getMetadata().getLabels().put(Labels.COMPONENT, "preview");
    pod.getSpec().setRestartPolicy("Never");
    List<String> arguments = pod.getSpec().getContainers().get(0).getArgs();
    arguments.set(0, "preview");
    arguments.addAll(1, List.of("--limit=" + limit, "--output=" + output.format()));
    return new JobBuilder()
        .withNewMetadata()
        .withName(Names.unique(sync.name(), UUID.randomUUID().toString(), "-preview"))
        .withOwnerReferences(Owners.references(List.of(sync)))
        .endMetadata()
        .withNewSpec()
        .withBackoffLimit(0)
        .withActiveDeadlineSeconds(PATIENCE.toSeconds())
        .withTemplate(pod)
        .endSpec()
        .build();
  }
}
