package dev.freshet.data.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads one JSON document. */
public final class JsonReader {
  /** Bounds the recursion of everything that walks a value. */
  private static final int MAX_DEPTH = 200;

  /** Keys are users' data, so they are not kept in a table of names. */
  private static final JsonFactory PARSERS =
      JsonFactory.builder().disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES).build();

  private final char[] text;
  private final JsonParser parser;
  private final int levels;

  private JsonReader(char[] text, JsonParser parser, int levels) {
    this.text = text;
    this.parser = parser;
    this.levels = levels;
  }

  public static JsonValue read(String document) {
    return read(document, Integer.MAX_VALUE);
  }

  /** Reads the children of only so many levels. Deeper arrays and objects have just a spelling. */
  public static JsonValue read(String document, int levels) {
    char[] text = document.toCharArray();
    try (JsonParser parser = PARSERS.createParser(text)) {
      if (parser.nextToken() == null) {
        throw invalid("the input is empty");
      }
      JsonValue value = new JsonReader(text, parser, levels).value(0);
      if (parser.nextToken() != null) {
        throw invalid(
            "more follows the value, at character "
                + (parser.getTokenLocation().getCharOffset() + 1));
      }
      return value;
    } catch (JsonProcessingException e) {
      long offset = Math.min(text.length, e.getLocation().getCharOffset());
      throw invalid(
          offset == text.length
              ? "it is malformed at its end"
              : "it is malformed near character " + offset);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private JsonValue value(int depth) throws IOException {
    int start = (int) parser.getTokenLocation().getCharOffset();
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      return container(start, depth);
    }
    if (token == JsonToken.VALUE_STRING) {
      String string = parser.getText();
      return new JsonValue(JsonValue.Kind.STRING, readSince(start), string, List.of(), List.of());
    }
    JsonValue.Kind kind =
        token.isNumeric()
            ? JsonValue.Kind.NUMBER
            : token.isBoolean() ? JsonValue.Kind.BOOLEAN : JsonValue.Kind.NULL;
    return new JsonValue(
        kind, CharBuffer.wrap(text, start, parser.getTextLength()), null, List.of(), List.of());
  }

  private JsonValue container(int start, int depth) throws IOException {
    if (depth == MAX_DEPTH) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED, "JSON may be nested at most " + MAX_DEPTH + " levels deep");
    }
    JsonValue.Kind kind =
        parser.isExpectedStartArrayToken() ? JsonValue.Kind.ARRAY : JsonValue.Kind.OBJECT;
    List<String> keys = new ArrayList<>();
    List<JsonValue> children = new ArrayList<>();
    if (depth >= levels) {
      parser.skipChildren();
    }
    while (depth < levels && !parser.nextToken().isStructEnd()) {
      if (parser.currentToken() == JsonToken.FIELD_NAME) {
        keys.add(parser.currentName());
      } else {
        children.add(value(depth + 1));
      }
    }
    return new JsonValue(kind, readSince(start), null, keys, children);
  }

  private CharBuffer readSince(int start) {
    return CharBuffer.wrap(text, start, (int) parser.getCurrentLocation().getCharOffset() - start);
  }

  static FreshetException invalid(String reason) {
    return new FreshetException(
        SqlState.INVALID_TEXT_REPRESENTATION, "invalid input syntax for type json: " + reason);
  }
}
