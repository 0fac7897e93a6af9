package dev.freshet.cli.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.manifest.InvalidManifestException;
import dev.freshet.crds.manifest.Manifests;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** One document of a YAML file. It knows the line of each field, for errors. */
final class YamlDocument {
  /** Aliases multiply a document's size, so few are allowed. */
  private static final int MAX_ALIASES = 30;

  private static final Pattern FIRST_FIELD_AT_FAULT = Pattern.compile(": ([^\\s:]+): ");
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path file;
  private final Node root;
  private final JsonNode value;

  private YamlDocument(Path file, Node root) {
    this.file = file;
    this.root = root;
    value = JSON.valueToTree(new PlainValues().of(root));
  }

  static List<YamlDocument> readAll(Path file) {
    LoaderOptions options = new LoaderOptions();
    options.setMaxAliasesForCollections(MAX_ALIASES);
    List<YamlDocument> documents = new ArrayList<>();
    try {
      for (Node root : new Yaml(options).composeAll(new StringReader(TextFiles.read(file)))) {
        if (root instanceof MappingNode) {
          documents.add(new YamlDocument(file, root));
        }
      }
      return documents;
    } catch (MarkedYAMLException e) {
      throw invalid(e.getProblem()).in(file + ":" + (e.getProblemMark().getLine() + 1));
    } catch (YAMLException | IllegalArgumentException e) {
      throw invalid(e.getMessage().lines().findFirst().orElse("")).in(file.toString());
    } catch (StackOverflowError e) {
      throw invalid("it is nested too deeply").in(file.toString());
    }
  }

  private static FreshetException invalid(String problem) {
    return new FreshetException(SqlState.BAD_FILE_FORMAT, "invalid YAML: " + problem);
  }

  /** Nothing if the document is not one of Freshet's resources. */
  Optional<ResourceDocument<?>> toResource() {
    try {
      return readWithLocalPath().map(resource -> new ResourceDocument<>(resource, this));
    } catch (InvalidManifestException e) {
      Matcher field = FIRST_FIELD_AT_FAULT.matcher(e.getMessage());
      throw new FreshetException(SqlState.INVALID_PARAMETER_VALUE, e.getMessage())
          .in(placeOf(field.find() ? field.group(1) : ""));
    }
  }

  /** The folder that a SyncJob reads, as it is written. */
  Optional<String> sourcePath() {
    return Optional.ofNullable(value.at("/spec/source/files/path").textValue());
  }

  /** Nothing if the document is not a Secret. */
  Optional<String> secretName() {
    return value.path("apiVersion").asText().equals("v1")
            && value.path("kind").asText().equals("Secret")
        ? Optional.of(value.at("/metadata/name").asText())
        : Optional.empty();
  }

  /** As in Kubernetes, stringData goes before data. An error never quotes a value. */
  Map<String, String> secretKeys() {
    Map<String, String> keys = new HashMap<>();
    for (String part : List.of("data", "stringData")) {
      for (Iterator<String> names = value.path(part).fieldNames(); names.hasNext(); ) {
        String key = names.next();
        String text = value.path(part).path(key).textValue();
        try {
          if (text == null) {
            throw invalid(part + "." + key + " of a Secret must be text: put it in quotes")
                .in(placeOf(part + "." + key));
          }
          keys.put(
              key,
              part.equals("data")
                  ? new String(
                      Base64.getDecoder().decode(text.replaceAll("\\s", "")),
                      StandardCharsets.UTF_8)
                  : text);
        } catch (IllegalArgumentException e) {
          throw invalid("data." + key + " of a Secret is not base64: use stringData for plain text")
              .in(placeOf(part + "." + key));
        }
      }
    }
    return keys;
  }

  /** A cluster confines a job to its import volume; here a path may lead anywhere from the file. */
  private Optional<FreshetResource<?, ?>> readWithLocalPath() {
    JsonNode checked = value.deepCopy();
    JsonNode files = checked.at("/spec/source/files");
    String path = files.path("path").textValue();
    if (path != null && !path.isEmpty()) {
      ((ObjectNode) files).put("path", "local");
    }
    Optional<FreshetResource<?, ?>> resource = Manifests.read(checked);
    if (resource.isPresent() && resource.get() instanceof SyncJob && path != null) {
      ((SyncJob) resource.get()).getSpec().source.files.path = besideFile(path);
    }
    if (resource.isPresent() && resource.get() instanceof dev.freshet.crds.Warehouse) {
      Stream.ofNullable(((dev.freshet.crds.Warehouse) resource.get()).getSpec().foreignServers)
          .flatMap(List::stream)
          .filter(server -> server.path != null)
          .forEach(server -> server.path = besideFile(server.path));
    }
    return resource;
  }

  private String besideFile(String path) {
    return file.toAbsolutePath().resolveSibling(path).normalize().toString();
  }

  /**
   * The file and line of a field such as {@code spec.tables[0].target}, or of its nearest parent.
   */
  String placeOf(String field) {
    Node node = root;
    int line = root.getStartMark().getLine();
    for (String step : field.split("[.\\[\\]]+")) {
      if (node instanceof SequenceNode && step.matches("\\d{1,9}")) {
        List<Node> items = ((SequenceNode) node).getValue();
        node = items.get(Math.min(Integer.parseInt(step), items.size() - 1));
        line = node.getStartMark().getLine();
      } else {
        Optional<NodeTuple> entry = entry(node, step);
        if (entry.isEmpty()) {
          break;
        }
        node = entry.get().getValueNode();
        line = entry.get().getKeyNode().getStartMark().getLine();
      }
    }
    return file + ":" + (line + 1);
  }

  private static Optional<NodeTuple> entry(Node node, String key) {
    List<NodeTuple> entries =
        node instanceof MappingNode ? ((MappingNode) node).getValue() : List.of();
    return entries.stream()
        .filter(
            entry ->
                entry.getKeyNode() instanceof ScalarNode
                    && ((ScalarNode) entry.getKeyNode()).getValue().equals(key))
        .findFirst();
  }

  /** Makes only maps, lists and scalars. As for Kubernetes, what looks like a date is text. */
  private static final class PlainValues extends SafeConstructor {
    PlainValues() {
      setAllowDuplicateKeys(false);
      yamlConstructors.put(Tag.TIMESTAMP, new ConstructYamlStr());
    }

    Object of(Node root) {
      return constructDocument(root);
    }
  }
}
