package dev.freshet.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The most memory and open files that a process has, from a look at /proc every few milliseconds.
 */
final class ProcessPeaks {
  private static final int LOOK_INTERVAL_MS = 5;
  private static final Pattern PEAK_RESIDENT = Pattern.compile("VmHWM:\\s*(\\d+) kB");

  /** Data files, and the scratch files of rows that wait for theirs. */
  private static final Pattern FILE_OF_ROWS = Pattern.compile("\\.parquet$|/spill\\d+");

  private long residentKibibytes;
  private long openFiles;

  /** Returns when the process has ended. */
  ProcessPeaks(Process process) throws InterruptedException {
    Path folder = Path.of("/proc", Long.toString(process.pid()));
    while (!process.waitFor(LOOK_INTERVAL_MS, TimeUnit.MILLISECONDS)) {
      try (Stream<Path> descriptors = Files.list(folder.resolve("fd"))) {
        openFiles = Math.max(openFiles, descriptors.filter(ProcessPeaks::holdsRows).count());
        PEAK_RESIDENT
            .matcher(Files.readString(folder.resolve("status")))
            .results()
            .forEach(peak -> residentKibibytes = Long.parseLong(peak.group(1)));
      } catch (IOException | UncheckedIOException ended) {
        process.waitFor();
      }
    }
  }

  private static boolean holdsRows(Path descriptor) {
    try {
      return FILE_OF_ROWS.matcher(Files.readSymbolicLink(descriptor).toString()).find();
    } catch (IOException closed) {
      return false;
    }
  }

  long residentMebibytes() {
    return residentKibibytes / 1024;
  }

  long openFiles() {
    return openFiles;
  }
}
