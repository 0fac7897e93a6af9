package dev.freshet.crds.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.Kinds;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns parsed YAML documents into resources, with their defaults. */
public final class Manifests {
  static final Map<String, Class<? extends FreshetResource<?, ?>>> KINDS =
      Kinds.ALL.stream().collect(Collectors.toMap(Class::getSimpleName, type -> type));

  private static final String API_VERSION = FreshetResource.GROUP + "/" + FreshetResource.VERSION;
  private static final Pattern NAME = Pattern.compile("[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?");
  private static final Map<String, JsonNode> SCHEMAS = new ConcurrentHashMap<>();

  private Manifests() {}

  /**
   * Empty if the document belongs to another API group. Of the metadata, only the name and
   * annotations are kept.
   *
   * @throws InvalidManifestException for an unknown kind or field, or a value that is not allowed
   */
  public static Optional<FreshetResource<?, ?>> read(JsonNode document) {
    String apiVersion = document.path("apiVersion").asText();
    String kind = document.path("kind").asText();
    boolean ownGroup = apiVersion.split("/", 2)[0].equals(FreshetResource.GROUP);
    if (!ownGroup && !(apiVersion.isEmpty() && KINDS.containsKey(kind))) {
      return Optional.empty();
    }
    String name = document.path("metadata").path("name").asText();
    String reference = kind + "/" + name;
    if (!KINDS.containsKey(kind)) {
      String kinds = String.join(", ", new TreeSet<>(KINDS.keySet()));
      throw new InvalidManifestException(reference, List.of("kind: expected one of " + kinds));
    }

    List<String> problems = new ArrayList<>();
    if (!apiVersion.equals(API_VERSION)) {
      problems.add("apiVersion: expected " + API_VERSION);
    }
    if (!NAME.matcher(name).matches()) {
      problems.add("metadata.name: expected up to 253 lower-case letters, digits, '-' and '.'");
    }
    ObjectNode json = document.deepCopy();
    json.remove("status");
    json.putObject("metadata");
    new SchemaCheck(problems).check("", schema(kind), json);
    if (problems.isEmpty()) {
      FreshetResource<?, ?> resource =
          Serialization.jsonMapper().convertValue(json, KINDS.get(kind));
      resource.getMetadata().setName(name);
      Map<String, String> annotations = new TreeMap<>();
      document
          .at("/metadata/annotations")
          .fields()
          .forEachRemaining(entry -> annotations.put(entry.getKey(), entry.getValue().asText()));
      resource.getMetadata().setAnnotations(annotations);
      problems.addAll(resource.problems());
      if (problems.isEmpty()) {
        return Optional.of(resource);
      }
    }
    throw new InvalidManifestException(reference, problems);
  }

  static JsonNode schema(String kind) {
    return SCHEMAS.computeIfAbsent(
        kind, key -> definition(key).at("/spec/versions/0/schema/openAPIV3Schema"));
  }

  static JsonNode definition(String kind) {
    try {
      return Serialization.yamlMapper()
          .readTree(Manifests.class.getResource(kind.toLowerCase(Locale.ROOT) + ".yaml"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
