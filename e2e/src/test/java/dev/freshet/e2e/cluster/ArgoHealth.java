package dev.freshet.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.StringJoiner;
import org.yaml.snakeyaml.Yaml;

/**
 * Runs the shipped health checks in Lua 5.1, with only the libraries that Argo CD opens for them.
 */
final class ArgoHealth {
  private static final List<String> KINDS =
      List.of("Warehouse", "SyncJob", "DynamicTable", "LogicalTable");

  private ArgoHealth() {}

  static String of(JsonNode object) {
    Yaml yaml = new Yaml();
    JsonNode byKey = data(yaml, "health-2.1.yaml");
    JsonNode inOneKey =
        parse(yaml, data(yaml, "health-2.0.yaml").get("resource.customizations").asText());
    String script =
        inOneKey.get("freshet.dev/" + object.get("kind").asText()).get("health.lua").asText();
    for (String kind : KINDS) {
      assertThat(byKey.get("resource.customizations.health.freshet.dev_" + kind).asText())
          .isEqualTo(inOneKey.get("freshet.dev/" + kind).get("health.lua").asText())
          .isEqualTo(script);
    }
    String program =
        String.format(
            "local check = assert(loadstring(%s))%nsetfenv(check, {obj = %s, ipairs = ipairs, pairs = pairs, table = table})%n"
                + "getmetatable('').__index = nil%nlocal health = check()%nassert(#health.message > 0)%nprint(health.status)",
            text(script), literal(object));
    return Cluster.run(program, List.of("lua5.1"), "-");
  }

  private static JsonNode data(Yaml yaml, String file) {
    try {
      return parse(yaml, Files.readString(Cluster.ROOT.resolve("deploy/argocd").resolve(file)))
          .get("data");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode parse(Yaml yaml, String text) {
    return Serialization.jsonMapper().valueToTree(yaml.<Object>load(text));
  }

  private static String literal(JsonNode value) {
    StringJoiner table = new StringJoiner(", ", "{", "}");
    if (value.isObject()) {
      value
          .fields()
          .forEachRemaining(
              field ->
                  table.add("[ " + text(field.getKey()) + " ] = " + literal(field.getValue())));
    } else if (value.isArray()) {
      value.forEach(item -> table.add(literal(item)));
    } else {
      return value.isTextual() ? text(value.asText()) : value.isNull() ? "nil" : value.asText();
    }
    return table.toString();
  }

  private static String text(String value) {
    return "[====[" + value + "]====]";
  }
}
