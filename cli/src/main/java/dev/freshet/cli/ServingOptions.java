package dev.freshet.cli;

import dev.freshet.schedule.Durations;
import dev.freshet.schedule.InvalidDurationException;
import dev.freshet.server.ServerLimits;
import dev.freshet.server.auth.Tls;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How a command that serves SQL secures and limits its clients. */
final class ServingOptions {
  private static final int LEAST_CONNECTIONS = 5;
  private static final Duration LONGEST_TIME = Duration.ofDays(24);

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--tls",
      paramLabel = "DIR",
      description = "A folder with tls.crt and tls.key. Clients must then use TLS.")
  private Path tlsFolder;

  private int maxConnections = ServerLimits.DEFAULT.maxSessions();
  private Duration maxQueryTime = ServerLimits.DEFAULT.userTime();

  @Option(
      names = "--max-connections",
      paramLabel = "N",
      description = "The most SQL clients at once; 100 by default.")
  void setMaxConnections(int count) {
    if (count < LEAST_CONNECTIONS) {
      throw new ParameterException(
          command.commandLine(), "--max-connections must be at least " + LEAST_CONNECTIONS);
    }
    maxConnections = count;
  }

  @Option(
      names = "--max-query-time",
      paramLabel = "DURATION",
      description = "The longest statement of a user who is no administrator; 10m by default.")
  void setMaxQueryTime(String text) {
    try {
      maxQueryTime = Collections.min(List.of(Durations.parse(text), LONGEST_TIME));
    } catch (InvalidDurationException e) {
      throw new ParameterException(command.commandLine(), "--max-query-time: " + e.getMessage());
    }
  }

  Tls tls() {
    return tlsFolder == null ? Tls.selfSigned() : Tls.fromFolder(tlsFolder);
  }

  ServerLimits limits() {
    return ServerLimits.DEFAULT.withSessionsAndUserTime(maxConnections, maxQueryTime);
  }
}
