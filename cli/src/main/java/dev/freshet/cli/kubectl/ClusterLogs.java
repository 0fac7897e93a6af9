package dev.freshet.cli.kubectl;

import dev.freshet.cli.OutputOption;
import dev.freshet.cli.console.Console;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.TableResource;
import dev.freshet.crds.TableResourceStatus;
import dev.freshet.operator.model.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.dsl.base.OperationSupport;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "logs",
    description =
        "Print the log of a table's latest refresh pod, a SyncJob's pod or a Warehouse's server.")
final class ClusterLogs extends PluginCommand {
  @Mixin private OutputOption output;

  @Option(
      names = {"-f", "--follow"},
      description = "Go on printing, as text, until the pod ends.")
  private boolean follow;

  @Parameters(paramLabel = "NAME", description = "A resource: name, or kind/name.")
  private String name;

  @Override
  void run(Site site, Console console) throws IOException {
    FreshetResource<?, ?> resource = site.require(name, FreshetResource.class, "resource");
    Pod pod =
        podLabels(site, resource)
            .flatMap(site::newestPod)
            .orElseThrow(
                () ->
                    Site.error(
                        resource.reference()
                            + " has no pod: see 'kubectl freshet status' or 'history'"));
    if (!follow) {
      output.printLines(console, site.api(pod).getLog().lines().collect(Collectors.toList()));
      return;
    }
    // The client's own watch of a log never says that the log has ended.
    String path =
        "api/v1/namespaces/"
            + site.namespace
            + "/pods/"
            + pod.getMetadata().getName()
            + "/log?follow=true";
    OkHttpClient http =
        site.client.adapt(OkHttpClient.class).newBuilder().readTimeout(Duration.ZERO).build();
    try (Response response =
        http.newCall(new Request.Builder().url(site.client.getMasterUrl() + path).build())
            .execute()) {
      if (!response.isSuccessful()) {
        throw Site.error(OperationSupport.createStatus(response).getMessage());
      }
      for (String line; (line = response.body().source().readUtf8Line()) != null; ) {
        console.println(line);
        console.flush();
      }
    }
  }

  private static Optional<Map<String, String>> podLabels(
      Site site, FreshetResource<?, ?> resource) {
    if (resource instanceof SyncJob) {
      return Optional.of(Labels.sync((SyncJob) resource));
    }
    if (resource instanceof TableResource) {
      TableResourceStatus status = (TableResourceStatus) resource.getStatus();
      if (status.computeReason == null) {
        return Optional.ofNullable(status.lastJob).map(job -> Map.of("job-name", job));
      }
    }
    return Optional.of(Labels.server(site.warehouse(Optional.of(resource))));
  }
}
