package dev.freshet.cli.kubectl;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.freshet.cli.OutputOption;
import dev.freshet.cli.console.Console;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.ResourceStatus;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.TableResource;
import dev.freshet.crds.TableResourceStatus;
import dev.freshet.crds.WarehouseMember;
import dev.freshet.operator.cluster.ClusterWriter;
import dev.freshet.operator.status.Reason;
import dev.freshet.schedule.Durations;
import dev.freshet.schedule.InvalidDurationException;
import io.fabric8.kubernetes.api.model.Condition;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The commands that set an annotation. They leave the spec alone, so a GitOps tool sees no drift.
 */
final class AnnotationCommands {
  private AnnotationCommands() {}

  /** Null removes the annotation. */
  private static void annotate(
      Site site, FreshetResource<?, ?> resource, String key, String value) {
    ClusterWriter.patch(
        site.api(resource),
        Map.of(
            "metadata",
            Map.of("annotations", JsonNodeFactory.instance.objectNode().put(key, value))));
  }

  private static String newToken() {
    return Instant.now().toString();
  }

  /** A command on one resource, which says what became of it. */
  private abstract static class Request extends PluginCommand {
    @Mixin private OutputOption output;

    @Parameters(paramLabel = "NAME", description = "A resource: name, or kind/name.")
    String name;

    final void say(Console console, FreshetResource<?, ?> resource, String outcome) {
      output.printLines(console, List.of(resource.reference() + " " + outcome));
    }
  }

  /** A request that returns once the table's status shows its token. */
  private abstract static class TableRequest extends Request {
    private static final Set<Reason> HOPELESS =
        Set.of(Reason.SUSPENDED, Reason.UPSTREAM_SUSPENDED, Reason.UPSTREAM_FAILING);

    /** How long a table that was stalled already gets to recover. */
    private static final Duration TIME_FOR_A_RETRY = Duration.ofSeconds(30);

    @Option(
        names = "--timeout",
        paramLabel = "DURATION",
        defaultValue = "1h",
        description = "How long to wait.")
    private String timeout;

    final void request(
        Site site,
        Console console,
        String annotation,
        Function<TableResourceStatus, String> handled,
        String outcome) {
      Duration patience = parse(timeout);
      FreshetResource<?, ?> table = site.require(name, TableResource.class, "table resource");
      requireHope(table, false);
      Instant tolerateUntil = isStalled(table) ? Instant.now().plus(TIME_FOR_A_RETRY) : Instant.MIN;
      String token = newToken();
      annotate(site, table, annotation, token);
      Site.await(
          patience,
          table.reference(),
          () -> {
            FreshetResource<?, ?> now = site.api(table).require();
            // A later request, which takes this one's place, answers it too.
            if (now.annotation(annotation)
                .orElse(token)
                .equals(handled.apply((TableResourceStatus) now.getStatus()))) {
              return Optional.of(now);
            }
            requireHope(now, Instant.now().isAfter(tolerateUntil));
            return Optional.empty();
          });
      say(console, table, outcome);
    }

    private static Duration parse(String duration) {
      try {
        return Durations.parse(duration);
      } catch (InvalidDurationException e) {
        throw Site.error("--timeout: " + e.getMessage());
      }
    }

    private static boolean isStalled(FreshetResource<?, ?> table) {
      return table.condition(ResourceStatus.STALLED).filter(ClusterStatus::holds).isPresent();
    }

    private static void requireHope(FreshetResource<?, ?> table, boolean failsIfStalled) {
      String reason =
          table.condition(ResourceStatus.RECONCILING).map(Condition::getReason).orElse("");
      if (failsIfStalled && isStalled(table)
          || HOPELESS.stream().map(Reason::camelCase).anyMatch(reason::equals)) {
        throw Site.error(
            table.reference()
                + " is not being refreshed: "
                + reason
                + ClusterStatus.trouble(table).map(found -> ": " + found.getMessage()).orElse(""));
      }
    }
  }

  @Command(
      name = "refresh",
      description = "Refresh a table now, and return when that has committed.")
  static final class Refresh extends TableRequest {
    @Override
    void run(Site site, Console console) {
      request(
          site,
          console,
          TableResource.REFRESH_ANNOTATION,
          status -> status.lastHandledRefresh,
          "is refreshed");
    }
  }

  @Command(
      name = "rebuild",
      description = "Compute a table again from nothing, and return when that has committed.")
  static final class Rebuild extends TableRequest {
    @Override
    void run(Site site, Console console) {
      request(
          site,
          console,
          TableResource.REBUILD_ANNOTATION,
          status -> status.lastHandledRebuild,
          "is rebuilt");
    }
  }

  @Command(name = "resnapshot", description = "Make a SyncJob read its source again.")
  static final class Resnapshot extends Request {
    @Override
    void run(Site site, Console console) {
      FreshetResource<?, ?> job = site.require(name, SyncJob.class, "SyncJob");
      annotate(site, job, SyncJob.RESNAPSHOT, newToken());
      say(console, job, "will read its source again");
    }
  }

  @Command(name = "pause", aliases = "suspend", description = "Suspend a table or a SyncJob.")
  static final class Pause extends Request {
    @Override
    void run(Site site, Console console) {
      FreshetResource<?, ?> resource =
          site.require(name, WarehouseMember.class, "table or SyncJob");
      annotate(site, resource, FreshetResource.PAUSED_ANNOTATION, "true");
      say(console, resource, "is paused");
    }
  }

  @Command(name = "resume", description = "Undo pause. A spec that says suspend still holds.")
  static final class Resume extends Request {
    @Override
    void run(Site site, Console console) {
      FreshetResource<?, ?> resource =
          site.require(name, WarehouseMember.class, "table or SyncJob");
      annotate(site, resource, FreshetResource.PAUSED_ANNOTATION, null);
      say(console, resource, "is no longer paused");
    }
  }
}
