package dev.freshet.engine.expression.function.json;

import dev.freshet.data.json.JsonReader;
import dev.freshet.data.json.JsonValue;
import dev.freshet.data.json.Jsonb;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.util.StringJoiner;

/** The functions that write a whole JSON document anew. */
final class JsonLayouts {
  private static final String INDENT = "    ";

  private JsonLayouts() {}

  static RowFunction find(Call call) {
    switch (call.name()) {
      case "json_strip_nulls":
        return (in, out) -> out.string(withoutNulls(JsonReader.read(in.string(0))));
      case "jsonb_strip_nulls":
        return (in, out) ->
            out.string(
                Jsonb.normalize(JsonReader.read(withoutNulls(JsonReader.read(in.string(0))))));
      case "jsonb_pretty":
        return (in, out) -> {
          StringBuilder text = new StringBuilder();
          indent(JsonReader.read(in.string(0)), "\n", text);
          out.string(text.toString());
        };
      default:
        return null;
    }
  }

  /** Drops an object's null members, but not an array's null elements. */
  private static String withoutNulls(JsonValue value) {
    if (value.isScalar()) {
      return value.kind() == JsonValue.Kind.STRING ? Jsonb.quote(value.text()) : value.spelling();
    }
    boolean isArray = value.kind() == JsonValue.Kind.ARRAY;
    StringJoiner text = new StringJoiner(",", isArray ? "[" : "{", isArray ? "]" : "}");
    for (int i = 0; i < value.children().size(); i++) {
      JsonValue child = value.children().get(i);
      if (isArray) {
        text.add(withoutNulls(child));
      } else if (child.kind() != JsonValue.Kind.NULL) {
        text.add(Jsonb.quote(JsonValue.checked(value.keys().get(i))) + ":" + withoutNulls(child));
      }
    }
    return text.toString();
  }

  private static void indent(JsonValue value, String lineStart, StringBuilder text) {
    if (value.isScalar()) {
      text.append(value.spelling());
      return;
    }
    boolean isArray = value.kind() == JsonValue.Kind.ARRAY;
    String inner = lineStart + INDENT;
    text.append(isArray ? '[' : '{');
    for (int i = 0; i < value.children().size(); i++) {
      text.append(i == 0 ? "" : ",").append(inner);
      text.append(isArray ? "" : Jsonb.quote(value.keys().get(i)) + ": ");
      indent(value.children().get(i), inner, text);
      Result.checkLength(text.length());
    }
    text.append(lineStart).append(isArray ? ']' : '}');
  }
}
