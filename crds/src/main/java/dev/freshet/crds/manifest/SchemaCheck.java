package dev.freshet.crds.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/**
 * Does what the API server does with a structural schema: drops nulls, fills in defaults, and
 * checks values. Unlike the server, it reports unknown fields instead of dropping them.
 */
final class SchemaCheck {
  private final List<String> problems;

  SchemaCheck(List<String> problems) {
    this.problems = problems;
  }

  void check(String path, JsonNode schema, JsonNode value) {
    String type = schema.path("type").asText("integer or string");
    if (schema.has("x-kubernetes-int-or-string")
        && (value.isIntegralNumber() || value.isTextual())) {
      checkText(path, schema, value.asText());
    } else if (schema.has("additionalProperties") && value.isObject()) {
      fieldNames(value)
          .forEach(
              key -> check(path + "." + key, schema.get("additionalProperties"), value.get(key)));
    } else if (type.equals("object") && value.isObject()) {
      checkObject(path.isEmpty() ? "" : path + ".", schema, (ObjectNode) value);
    } else if (type.equals("array") && value.isArray()) {
      checkRange(path, value.size(), schema.path("minItems"), schema.path("maxItems"), " items");
      for (int i = 0; i < value.size(); i++) {
        check(path + "[" + i + "]", schema.get("items"), value.get(i));
      }
    } else if (type.equals("string") && value.isTextual()) {
      checkText(path, schema, value.asText());
    } else if (type.equals("integer") && value.isIntegralNumber()) {
      checkRange(path, value.asDouble(), schema.path("minimum"), schema.path("maximum"), "");
    } else if (!(type.equals("boolean") && value.isBoolean())) {
      String found = value.getNodeType().name().toLowerCase(Locale.ROOT);
      problems.add(path + ": expected " + type + ", found " + found);
    }
  }

  private void checkObject(String prefix, JsonNode schema, ObjectNode object) {
    JsonNode properties = schema.path("properties");
    for (String field : fieldNames(object)) {
      if (!properties.has(field)) {
        String known = String.join(", ", fieldNames(properties));
        problems.add(
            prefix + field + ": unknown or unsupported field; the fields here are " + known);
      } else if (object.get(field).isNull()) {
        object.remove(field);
      }
    }
    List<String> required = texts(schema.path("required"));
    for (String field : fieldNames(properties)) {
      JsonNode property = properties.get(field);
      if (!object.has(field) && property.has("default")) {
        object.set(field, property.get("default").deepCopy());
      }
      if (object.has(field)) {
        check(prefix + field, property, object.get(field));
      } else if (required.contains(field)) {
        problems.add(prefix + field + ": required");
      }
    }
  }

  private void checkText(String path, JsonNode schema, String text) {
    int length = text.codePointCount(0, text.length());
    checkRange(path, length, schema.path("minLength"), schema.path("maxLength"), " characters");
    List<String> allowed = texts(schema.path("enum"));
    if (!allowed.isEmpty() && !allowed.contains(text)) {
      problems.add(path + ": \"" + text + "\" is not one of " + String.join(", ", allowed));
    }
    String pattern = schema.path("pattern").asText();
    if (!Pattern.compile(pattern).matcher(text).find()) {
      problems.add(path + ": \"" + text + "\" does not match " + pattern);
    }
  }

  private void checkRange(String path, double value, JsonNode least, JsonNode most, String unit) {
    if (least.isNumber() && value < least.asDouble()) {
      problems.add(path + ": expected at least " + least + unit);
    } else if (most.isNumber() && value > most.asDouble()) {
      problems.add(path + ": expected at most " + most + unit);
    }
  }

  static List<String> fieldNames(JsonNode object) {
    List<String> names = new ArrayList<>();
    object.fieldNames().forEachRemaining(names::add);
    return names;
  }

  static List<String> texts(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false)
        .map(JsonNode::asText)
        .collect(Collectors.toList());
  }
}
