package dev.freshet.benchmarks;

import dev.freshet.e2e.support.Commands;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One {@code freshet refresh}, timed from start to exit, with its peak memory from GNU time. */
final class RefreshProcess {
  private final double millis;
  private final double residentMebibytes;

  RefreshProcess(Path warehouse, String table) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("/usr/bin/time", "--format=%M"));
    command.addAll(Commands.freshet("refresh", "--warehouse", warehouse, table));
    long start = System.nanoTime();
    String output = Commands.run(command).strip();
    millis = (System.nanoTime() - start) / 1e6;
    residentMebibytes = Long.parseLong(output.substring(output.lastIndexOf('\n') + 1)) / 1024.0;
  }

  double millis() {
    return millis;
  }

  double residentMebibytes() {
    return residentMebibytes;
  }
}
