package dev.freshet.storage.folder;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** JSON on Jackson's streaming layer: starting an ObjectMapper would delay every new process. */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private Json() {}

  /** Writes the fields of an object. */
  public interface Fields {
    void write(JsonGenerator out) throws IOException;
  }

  public static byte[] object(Fields fields) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      out.writeStartObject();
      fields.write(out);
      out.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /**
   * Parses a file's content and interprets it. Bad JSON, or an {@link IllegalArgumentException}
   * from the interpreter, is reported as damage to that file.
   */
  public static <T> T read(Path file, byte[] content, Function<JsonNode, T> interpreter) {
    try (JsonParser in = FACTORY.createParser(content)) {
      in.nextToken();
      return interpreter.apply(value(in));
    } catch (IOException | IllegalArgumentException e) {
      throw new FreshetException(
          SqlState.DATA_CORRUPTED, file + " is damaged: " + e.getMessage(), e);
    }
  }

  private static JsonNode value(JsonParser in) throws IOException {
    if (!in.hasCurrentToken()) {
      throw new JsonParseException(in, "the file is empty");
    }
    switch (in.currentToken()) {
      case START_OBJECT:
        ObjectNode object = NODES.objectNode();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
          in.nextToken();
          object.set(name, value(in));
        }
        return object;
      case START_ARRAY:
        ArrayNode array = NODES.arrayNode();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          array.add(value(in));
        }
        return array;
      case VALUE_STRING:
        return NODES.textNode(in.getText());
      case VALUE_NUMBER_INT:
        return NODES.numberNode(in.getLongValue());
      case VALUE_NUMBER_FLOAT:
        return NODES.numberNode(in.getDoubleValue());
      case VALUE_NULL:
        return NODES.nullNode();
      default:
        return NODES.booleanNode(in.getBooleanValue());
    }
  }

  public static long number(JsonNode object, String field) {
    if (!object.path(field).isIntegralNumber()) {
      throw new IllegalArgumentException("\"" + field + "\" must be a whole number");
    }
    return object.get(field).longValue();
  }

  public static String text(JsonNode object, String field) {
    if (!object.path(field).isTextual()) {
      throw new IllegalArgumentException("\"" + field + "\" must be a string");
    }
    return object.get(field).textValue();
  }

  /** The elements of an array; none if it is missing. */
  public static <T> List<T> list(JsonNode array, Function<JsonNode, T> element) {
    List<T> elements = new ArrayList<>();
    array.forEach(node -> elements.add(element.apply(node)));
    return elements;
  }

  /** Visits the fields of an object; none if it is missing. */
  public static void forEachField(JsonNode object, BiConsumer<String, JsonNode> visitor) {
    object.fields().forEachRemaining(field -> visitor.accept(field.getKey(), field.getValue()));
  }
}
