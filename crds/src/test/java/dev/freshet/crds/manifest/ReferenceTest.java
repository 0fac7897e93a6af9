package dev.freshet.crds.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.crds.Kinds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Holds docs/reference.md to the definitions. With {@code -Dregenerate}, it writes that page. */
class ReferenceTest {
  private static final Path PAGE = Path.of("../docs/reference.md");

  private final StringBuilder page =
      new StringBuilder(
          "# Resource reference\n\nGenerated from `crds/manifests` by `mvn -pl crds test -Dtest=ReferenceTest -Dregenerate`.\n");

  @Test
  void thePageListsEveryField() throws IOException {
    for (Class<?> kind : Kinds.ALL) {
      JsonNode schema = Manifests.schema(kind.getSimpleName());
      page.append("\n## ")
          .append(kind.getSimpleName())
          .append("\n\n")
          .append(schema.get("description").asText());
      page.append("\n\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n");
      addFields("spec", schema.at("/properties/spec"));
      addFields("status", schema.at("/properties/status"));
    }
    if (System.getProperty("regenerate") != null) {
      Files.writeString(PAGE, page);
    }
    assertThat(Files.readString(PAGE).contentEquals(page))
        .as("docs/reference.md is current; its third line says how to write it again")
        .isTrue();
  }

  private void addFields(String path, JsonNode schema) {
    JsonNode properties = schema.path("properties");
    for (String name : SchemaCheck.fieldNames(properties)) {
      JsonNode field = properties.get(name);
      boolean required = SchemaCheck.texts(schema.path("required")).contains(name);
      String initial = field.path("default").asText();
      page.append(
          String.format(
              "| `%s.%s` | %s | %s | %s |\n",
              path,
              name,
              type(field),
              required ? "required" : initial.isEmpty() ? "" : "`" + initial + "`",
              field.get("description").asText().replace("|", "\\|").replace("<", "&lt;")));
      addFields(path + "." + name, field);
      addFields(path + "." + name + "[]", field.path("items"));
    }
  }

  private static String type(JsonNode field) {
    if (field.has("enum")) {
      return "`" + String.join("`, `", SchemaCheck.texts(field.get("enum"))) + "`";
    }
    if (field.has("items")) {
      return "list of " + type(field.get("items"));
    }
    if (field.has("minimum") && field.has("maximum")) {
      return field.get("minimum") + " to " + field.get("maximum");
    }
    return field.has("additionalProperties") ? "map" : field.path("type").asText("quantity");
  }
}
