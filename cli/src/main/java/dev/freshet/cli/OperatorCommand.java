package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.operator.OperatorMain;
import java.net.InetSocketAddress;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Run the Kubernetes operator. For its pod.")
final class OperatorCommand extends Subcommand {
  @Option(names = "--namespace", paramLabel = "NAME", description = "Watch only this namespace.")
  private String namespace;

  @Option(
      names = "--host",
      paramLabel = "HOST",
      defaultValue = "127.0.0.1",
      description = "The address of /healthz and /metrics.")
  private String host;

  @Option(names = "--port", paramLabel = "N", defaultValue = "8080", description = "Their port.")
  private int port;

  @Override
  void run(Console console, Termination termination) {
    termination.onRequest(Thread.currentThread()::interrupt);
    try {
      OperatorMain.run(Optional.ofNullable(namespace), new InetSocketAddress(host, port));
    } catch (RuntimeException e) {
      // The operator cannot depend on our errors; its own and its client's are written for people.
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE, "the operator stopped: " + e.getMessage(), e);
    }
  }
}
