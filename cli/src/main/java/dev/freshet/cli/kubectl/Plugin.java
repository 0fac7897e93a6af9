package dev.freshet.cli.kubectl;

import dev.freshet.cli.CompletionCommand;
import dev.freshet.cli.Main;
import dev.freshet.cli.console.Console;
import dev.freshet.operator.cluster.Clients;
import io.fabric8.kubernetes.client.Config;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code kubectl freshet}, and the options that all its commands take. */
@Command(
    name = "kubectl-freshet",
    description = "Shows and steers Freshet on a cluster.",
    synopsisSubcommandLabel = "COMMAND",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    subcommands = {
      ClusterStatus.class,
      WarehouseCommands.Graph.class,
      WarehouseCommands.History.class,
      WarehouseCommands.Explain.class,
      WarehouseCommands.Sql.class,
      ClusterPreview.class,
      ClusterLogs.class,
      AnnotationCommands.Refresh.class,
      AnnotationCommands.Rebuild.class,
      AnnotationCommands.Resnapshot.class,
      AnnotationCommands.Pause.class,
      AnnotationCommands.Resume.class,
      CompletionCommand.class
    })
public final class Plugin {
  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "If not the context's.")
  private String namespace;

  @Option(
      names = "--context",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "If not the kubeconfig's current one.")
  private String context;

  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "If not $KUBECONFIG or ~/.kube/config.")
  private Path kubeconfig;

  @Option(
      names = "--warehouse",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "If the namespace has several.")
  private String warehouse;

  private Plugin() {}

  public static void main(String[] arguments) {
    System.exit(Main.run(new CommandLine(new Plugin()), Console.ofProcess(), arguments));
  }

  Site connect() {
    if (kubeconfig != null) {
      System.setProperty(Config.KUBERNETES_KUBECONFIG_FILE, kubeconfig.toString());
    }
    Config config = Config.autoConfigure(context);
    // The client would fall back to another context, and so act on the wrong cluster.
    Optional<String> found =
        Optional.ofNullable(config.getCurrentContext()).map(current -> current.getName());
    if ((context != null || kubeconfig != null)
        && found.filter(name -> context == null || name.equals(context)).isEmpty()) {
      throw Site.error(
          "the kubeconfig has no " + (context == null ? "current context" : "context " + context));
    }
    String chosen =
        Optional.ofNullable(namespace)
            .or(() -> Optional.ofNullable(config.getNamespace()))
            .orElse("default");
    return new Site(Clients.connect(config), chosen, Optional.ofNullable(warehouse));
  }
}
