package dev.freshet.sync.spec;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Function;

/** One object of a spec, which knows its place, so that every error names the field. */
final class SpecObject {
  private final JsonNode json;
  private final String place;

  SpecObject(JsonNode json, String place) {
    this.json = json;
    this.place = place;
    if (!json.isObject()) {
      throw new FreshetException(SqlState.INVALID_PARAMETER_VALUE, place + " must be an object");
    }
  }

  /** Refuses every other field by name. */
  SpecObject allowing(String... fields) {
    for (Iterator<String> names = json.fieldNames(); names.hasNext(); ) {
      String name = names.next();
      if (json.hasNonNull(name) && !List.of(fields).contains(name)) {
        throw new FreshetException(
            SqlState.FEATURE_NOT_SUPPORTED,
            placeOf(name) + " is not supported; " + place + " takes " + String.join(", ", fields));
      }
    }
    return this;
  }

  SpecObject object(String field) {
    return new SpecObject(json.path(field), placeOf(field));
  }

  String text(String field) {
    return text(json.path(field), placeOf(field));
  }

  /** A text field, converted. The converter's error gets the field's place. */
  <T> T text(String field, Function<String, T> converter) {
    String text = text(field);
    try {
      return converter.apply(text);
    } catch (FreshetException e) {
      throw e.in(placeOf(field));
    }
  }

  boolean has(String field) {
    return json.hasNonNull(field);
  }

  <T> Optional<T> optional(String field, Function<String, T> converter) {
    return has(field) ? Optional.of(text(field, converter)) : Optional.empty();
  }

  int port(String field, int usual) {
    JsonNode port = json.path(field);
    if (has(field) && !(port.isInt() && port.intValue() > 0 && port.intValue() <= 0xffff)) {
      throw invalid(field, "must be a number from 1 to 65535");
    }
    return has(field) ? port.intValue() : usual;
  }

  /** The choice that is spelled so. The first is the default. */
  @SafeVarargs
  final <T> T choice(String field, T... choices) {
    StringJoiner known = new StringJoiner(" or ");
    for (T choice : choices) {
      if (!has(field) || text(field).equals(choice.toString())) {
        return choice;
      }
      known.add(choice.toString());
    }
    throw new FreshetException(
        SqlState.FEATURE_NOT_SUPPORTED,
        placeOf(field) + ": " + text(field) + " is not supported; use " + known);
  }

  List<SpecObject> objects(String field) {
    return list(field, SpecObject::new);
  }

  List<String> texts(String field) {
    return list(field, SpecObject::text);
  }

  FreshetException invalid(String field, String problem) {
    return new FreshetException(SqlState.INVALID_PARAMETER_VALUE, placeOf(field) + " " + problem);
  }

  private <T> List<T> list(String field, BiFunction<JsonNode, String, T> reader) {
    if (json.hasNonNull(field) && !json.get(field).isArray()) {
      throw invalid(field, "must be a list");
    }
    List<T> items = new ArrayList<>();
    for (JsonNode item : json.path(field)) {
      items.add(reader.apply(item, placeOf(field) + "[" + items.size() + "]"));
    }
    return items;
  }

  private static String text(JsonNode value, String place) {
    if (!value.isTextual() || value.textValue().isBlank() || value.textValue().contains("\0")) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE, place + " must be text, and not empty");
    }
    return value.textValue();
  }

  FreshetException invalid(String problem) {
    return new FreshetException(SqlState.INVALID_PARAMETER_VALUE, place + " " + problem);
  }

  String placeOf(String field) {
    return place + "." + field;
  }

  @Override
  public String toString() {
    return json.toString();
  }
}
