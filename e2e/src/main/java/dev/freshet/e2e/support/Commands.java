package dev.freshet.e2e.support;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs programs. */
public final class Commands {
  private Commands() {}

  /** The top of the repository. */
  static Path root() {
    Path root = Path.of("").toAbsolutePath();
    while (!Files.exists(root.resolve("bin/freshet"))) {
      root = root.getParent();
    }
    return root;
  }

  static void removeTree(Path folder) throws IOException {
    try {
      run(List.of("rm", "-r", folder.toString()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The project's {@code bin/freshet} with these arguments. */
  public static List<String> freshet(Object... arguments) {
    List<String> command = new ArrayList<>(List.of(root().resolve("bin/freshet").toString()));
    Arrays.stream(arguments).map(Object::toString).forEach(command::add);
    return command;
  }

  /** Runs a command to its end and returns its output, or throws with that output if it fails. */
  public static String run(List<String> command) throws IOException, InterruptedException {
    return outputOf(new ProcessBuilder(command).redirectErrorStream(true).start());
  }

  /** Waits for a process, as {@link #run} does. */
  public static String outputOf(Process process) throws IOException, InterruptedException {
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("exit code " + process.exitValue() + ":\n" + output);
    }
    return output;
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
