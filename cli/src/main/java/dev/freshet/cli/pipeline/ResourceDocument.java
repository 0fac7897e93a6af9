package dev.freshet.cli.pipeline;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.VolumePaths;
import java.util.Optional;

/** A resource, and where in the files it was found. */
final class ResourceDocument<R extends FreshetResource<?, ?>> {
  private final R resource;
  private final YamlDocument source;

  ResourceDocument(R resource, YamlDocument source) {
    this.resource = resource;
    this.source = source;
  }

  R resource() {
    return resource;
  }

  <K extends FreshetResource<?, ?>> Optional<ResourceDocument<K>> as(Class<K> kind) {
    return kind.isInstance(resource)
        ? Optional.of(new ResourceDocument<>(kind.cast(resource), source))
        : Optional.empty();
  }

  /** What keeps its paths from working on a cluster, where they stay inside the import volume. */
  Optional<String> pathProblem() {
    return source.sourcePath().flatMap(path -> VolumePaths.problem("spec.source.files.path", path));
  }

  /** What to put before an error about a field, such as {@code spec.query}. */
  String placeOf(String field) {
    return source.placeOf(field) + ": " + resource.reference();
  }
}
