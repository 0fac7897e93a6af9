package dev.freshet.crds.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.freshet.crds.FreshetResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the YAML definitions and the classes together. */
class DefinitionsTest {
  private static final ObjectMapper JSON = Serialization.jsonMapper();
  private static final Map<Class<?>, String> SCALAR_TYPES =
      Map.of(
          String.class, "string",
          boolean.class, "boolean",
          int.class, "integer",
          long.class, "integer",
          Long.class, "integer");

  /** What {@link SchemaCheck} enforces, and what needs no enforcing. */
  private static final List<String> KEYWORDS =
      List.of(
          "description",
          "type",
          "format",
          "properties",
          "additionalProperties",
          "x-kubernetes-int-or-string",
          "required",
          "default",
          "items",
          "minItems",
          "maxItems",
          "minLength",
          "maxLength",
          "enum",
          "pattern",
          "minimum",
          "maximum",
          "x-kubernetes-list-type",
          "x-kubernetes-list-map-keys");

  static Set<String> kinds() {
    return Manifests.KINDS.keySet();
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void namesAgree(String kind) {
    Class<?> type = Manifests.KINDS.get(kind);
    JsonNode spec = Manifests.definition(kind).get("spec");
    assertThat(spec.get("group").asText()).isEqualTo(HasMetadata.getGroup(type));
    assertThat(spec.at("/versions/0/name").asText()).isEqualTo(HasMetadata.getVersion(type));
    assertThat(spec.at("/names/kind").asText()).isEqualTo(HasMetadata.getKind(type));
    assertThat(spec.at("/names/plural").asText()).isEqualTo(HasMetadata.getPlural(type));
    assertThat(spec.at("/names/categories/0").asText()).isEqualTo("freshet");
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void fieldsAgreeAndAreDescribed(String kind) {
    JavaType[] parts =
        JSON.constructType(Manifests.KINDS.get(kind)).findTypeParameters(FreshetResource.class);
    assertAgree("spec", Manifests.schema(kind).at("/properties/spec"), parts[0]);
    assertAgree("status", Manifests.schema(kind).at("/properties/status"), parts[1]);
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void noMethodIsTakenForAField(String kind) throws ReflectiveOperationException {
    JsonNode written = JSON.valueToTree(Manifests.KINDS.get(kind).getConstructor().newInstance());
    assertThat(SchemaCheck.fieldNames(written)).containsExactly("apiVersion", "kind", "metadata");
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void printerColumnsNameFields(String kind) {
    JsonNode columns = Manifests.definition(kind).at("/spec/versions/0/additionalPrinterColumns");
    assertThat(columns).isNotEmpty();
    for (JsonNode column : columns) {
      String path = column.get("jsonPath").asText();
      if (!path.startsWith(".metadata")) {
        String pointer = path.replaceAll("\\[.*]", "/items").replace(".", "/properties/");
        assertThat(Manifests.schema(kind).at(pointer).isObject()).as(path).isTrue();
      }
    }
  }

  private static void assertAgree(String path, JsonNode schema, JavaType type) {
    assertThat(SchemaCheck.fieldNames(schema)).as(path).isSubsetOf(KEYWORDS);
    String schemaType = schema.path("type").asText();
    if (type.hasRawClass(Quantity.class)) {
      assertThat(schema.has("x-kubernetes-int-or-string")).as(path).isTrue();
    } else if (type.isMapLikeType()) {
      assertAgree(path + ".*", schema.get("additionalProperties"), type.getContentType());
    } else if (type.isCollectionLikeType()) {
      assertThat(schemaType).as(path).isEqualTo("array");
      assertAgree(path + "[]", schema.get("items"), type.getContentType());
    } else if (SCALAR_TYPES.containsKey(type.getRawClass())) {
      assertThat(schemaType).as(path).isEqualTo(SCALAR_TYPES.get(type.getRawClass()));
      if (type.hasRawClass(int.class)) {
        assertThat(schema.path("maximum").isInt()).as(path + " is bounded").isTrue();
      }
    } else {
      Map<String, JavaType> fields =
          JSON.getSerializationConfig().introspect(type).findProperties().stream()
              .collect(
                  Collectors.toMap(
                      BeanPropertyDefinition::getName, BeanPropertyDefinition::getPrimaryType));
      JsonNode properties = schema.get("properties");
      assertThat(SchemaCheck.fieldNames(properties))
          .as(path)
          .containsExactlyInAnyOrderElementsOf(fields.keySet());
      fields.forEach(
          (name, fieldType) -> {
            assertThat(properties.get(name).path("description").asText()).as(name).endsWith(".");
            assertAgree(path + "." + name, properties.get(name), fieldType);
          });
    }
  }
}
