package dev.freshet.cli;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The port on which a command serves SQL. */
final class PortOption {
  private static final int MAX_PORT = 65_535;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  private int port;

  @Option(
      names = "--port",
      paramLabel = "N",
      defaultValue = "5432",
      description = "The port for SQL clients; 0 takes any free one.")
  void setPort(int newPort) {
    if (newPort < 0 || newPort > MAX_PORT) {
      throw new ParameterException(command.commandLine(), "--port must be from 0 to " + MAX_PORT);
    }
    port = newPort;
  }

  int port() {
    return port;
  }
}
