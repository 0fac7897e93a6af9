package dev.freshet.cli;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.TimeZones;
import dev.freshet.sql.resource.RecordExpressions;
import dev.freshet.sql.table.WarehouseZone;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.sync.ImportFolder;
import dev.freshet.sync.JobEnvironment;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** What a SyncJob's pod has mounted. */
final class JobOptions {
  @Option(
      names = "--import",
      paramLabel = "DIR",
      description = "The folder that the job's paths are in.")
  private Path importFolder;

  @Option(
      names = "--secret",
      paramLabel = "DIR",
      description = "The job's Secret, as a folder with a file for each key.")
  private Path secretFolder;

  boolean areGiven() {
    return importFolder != null || secretFolder != null;
  }

  JobEnvironment environment(WarehouseVersion version) {
    ImportFolder imports =
        importFolder == null ? ImportFolder.none() : ImportFolder.confinedTo(importFolder);
    return new JobEnvironment(
        imports,
        TimeZones.parse(WarehouseZone.of(version)),
        new RecordExpressions(),
        this::readSecret);
  }

  private Map<String, String> readSecret(String secretName) {
    if (secretFolder == null) {
      throw new FreshetException(
          SqlState.UNDEFINED_OBJECT, "the job needs Secret " + secretName + ": give --secret");
    }
    Map<String, String> keys = new HashMap<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(secretFolder, Files::isRegularFile)) {
      for (Path file : files) {
        keys.put(
            file.getFileName().toString(),
            new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      throw new FreshetException(
          SqlState.IO_ERROR, "cannot read Secret " + secretName + ": " + e, e);
    }
    return keys;
  }
}
