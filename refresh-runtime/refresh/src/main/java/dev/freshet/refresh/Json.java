package dev.freshet.refresh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.Table;
import java.io.IOException;
import java.util.Optional;

/** The JSON of this package's stored records. */
final class Json {
  private Json() {}

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static String text(JsonNode json) {
    return json.toString();
  }

  static JsonNode parse(String text) {
    try {
      return Holder.MAPPER.readTree(text);
    } catch (IOException e) {
      throw new FreshetException(
          SqlState.DATA_CORRUPTED, "a dynamic table's stored record is damaged", e);
    }
  }

  /** The record that a table keeps under a property, if it has one. */
  static Optional<JsonNode> property(Table table, String key) {
    return Optional.ofNullable(table.properties().get(key)).map(Json::parse);
  }

  private static final class Holder {
    static final ObjectMapper MAPPER = new ObjectMapper();
  }
}
