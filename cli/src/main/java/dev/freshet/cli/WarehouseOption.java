package dev.freshet.cli;

import dev.freshet.storage.Warehouse;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The folder that a command works on, and the scratch space that it needs for that. */
final class WarehouseOption {
  @Option(
      names = "--warehouse",
      paramLabel = "DIR",
      defaultValue = ".freshet",
      description = "The warehouse's folder.")
  private Path folder;

  Path folder() {
    return folder;
  }

  Warehouse open() {
    return Warehouse.open(folder, scratch());
  }

  Warehouse openOrCreate() {
    return Warehouse.openOrCreate(folder, scratch());
  }

  static Path scratch() {
    String chosen = System.getenv("FRESHET_SCRATCH");
    return Path.of(
        chosen == null || chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen);
  }
}
