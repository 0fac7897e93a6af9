package dev.freshet.crds;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** A foreign server that a {@link Warehouse} declares. */
public final class ForeignServerSpec implements Fields {
  public String name;
  public String type;
  public String url;
  public SecretReference secretRef;
  public String path;
  public String catalogName;
  public String location;

  public Optional<String> secretName() {
    return Optional.ofNullable(secretRef).map(secret -> secret.name);
  }

  /** With the names that SQL has for these. */
  ObjectNode toJson() {
    Map<String, String> options = new TreeMap<>();
    options.put("url", url);
    options.put("secret", secretName().orElse(null));
    options.put("path", path);
    options.put("catalog_name", catalogName);
    options.put("location", location);
    options.values().removeIf(Objects::isNull);
    return Serialization.jsonMapper()
        .valueToTree(
            Map.of("name", name, "wrapper", type.toLowerCase(Locale.ROOT), "options", options));
  }
}
