package dev.freshet.cli.pipeline;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.Warehouse;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.TimeZones;
import dev.freshet.sql.resource.RecordExpressions;
import dev.freshet.sql.table.WarehouseZone;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.sync.ImportFolder;
import dev.freshet.sync.JobEnvironment;
import dev.freshet.sync.spec.SyncSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The scripts and resources under some paths, read and checked before any of them is applied. */
public final class Pipeline {
  private final Map<Path, Script> scripts = new LinkedHashMap<>();
  private final Map<String, ResourceDocument<?>> resources = new LinkedHashMap<>();

  private final Map<String, Map<String, String>> secrets = new HashMap<>();

  private final Consumer<FreshetException> onError;

  private Pipeline(Consumer<FreshetException> onError) {
    this.onError = onError;
  }

  public static Pipeline read(List<Path> paths) {
    return read(
        paths,
        error -> {
          throw error;
        });
  }

  /** Leaves out each file or document whose error the handler does not throw. */
  static Pipeline read(List<Path> paths, Consumer<FreshetException> onError) {
    Pipeline pipeline = new Pipeline(onError);
    Set<Path> seen = new HashSet<>();
    try {
      for (Path path : paths) {
        for (Path file : filesUnder(path)) {
          if (seen.add(file.toRealPath())) {
            pipeline.attempt(() -> pipeline.add(file));
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pipeline;
  }

  /** The spec of the SyncJob of this name, if the files have one. */
  public Optional<SyncSpec> syncJob(String name) {
    return resources(SyncJob.class).stream()
        .filter(document -> document.resource().name().equals(name))
        .findFirst()
        .map(document -> SyncSpec.parse(document.resource().specJson()));
  }

  /** Jobs may read any path, and the Secrets in these files. */
  public JobEnvironment environmentOfJobs(WarehouseVersion version) {
    String zone =
        resources(Warehouse.class).stream()
            .map(warehouse -> warehouse.resource().getSpec().timeZone)
            .findFirst()
            .orElse(WarehouseZone.of(version));
    return new JobEnvironment(
        ImportFolder.unconfined(), TimeZones.parse(zone), new RecordExpressions(), this::secret);
  }

  String secretValue(String name, String key) {
    return Optional.ofNullable(secret(name).get(key))
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.UNDEFINED_OBJECT, "Secret " + name + " has no key " + key));
  }

  /** The keys of a Secret in these files. */
  public Map<String, String> secret(String name) {
    if (!secrets.containsKey(name)) {
      throw new FreshetException(
          SqlState.UNDEFINED_OBJECT, "Secret " + name + " is in none of the YAML files given");
    }
    return secrets.get(name);
  }

  Map<Path, Script> scripts() {
    return scripts;
  }

  <R extends FreshetResource<?, ?>> List<ResourceDocument<R>> resources(Class<R> kind) {
    return resources.values().stream()
        .flatMap(document -> document.as(kind).stream())
        .collect(Collectors.toList());
  }

  Collection<ResourceDocument<?>> documents() {
    return resources.values();
  }

  private void attempt(Runnable step) {
    try {
      step.run();
    } catch (FreshetException e) {
      onError.accept(e);
    }
  }

  private void add(Path file) {
    if (hasExtension(file, ".sql")) {
      Script script = Script.ofFile(file);
      // Parsing is the check.
      script.forEachStatement((index, statement) -> {});
      scripts.put(file, script);
    } else {
      for (YamlDocument document : YamlDocument.readAll(file)) {
        attempt(() -> document.toResource().ifPresent(this::add));
        document.secretName().ifPresent(name -> secrets.put(name, document.secretKeys()));
      }
    }
  }

  private void add(ResourceDocument<?> document) {
    ResourceDocument<?> earlier = resources.putIfAbsent(document.resource().reference(), document);
    if (earlier != null) {
      throw new FreshetException(
              SqlState.DUPLICATE_TABLE, "its name is taken by " + earlier.placeOf("metadata.name"))
          .in(document.placeOf("metadata.name"));
    }
  }

  /** In the order of their names. What is hidden is left out, such as .git and a warehouse. */
  private static Set<Path> filesUnder(Path root) throws IOException {
    Set<Path> files = new TreeSet<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return isHidden(folder) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (!isHidden(file) && hasExtension(file, ".sql", ".yaml", ".yml")) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          private boolean isHidden(Path path) {
            return !path.equals(root) && path.getFileName().toString().startsWith(".");
          }
        });
    if (files.isEmpty()) {
      throw new FreshetException(SqlState.UNDEFINED_FILE, root + ": found no .sql or .yaml file");
    }
    return files;
  }

  private static boolean hasExtension(Path file, String... extensions) {
    return Arrays.stream(extensions).anyMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith);
  }
}
