package dev.freshet.engine.expression.function.json;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.json.JsonReader;
import dev.freshet.data.json.JsonValue;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;
import dev.freshet.engine.expression.kernel.RowKernel;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The functions and operators that take parts of a JSON value. */
public final class JsonKernels {
  private static final Pattern INDEX = Pattern.compile("\\s*[+-]?\\d{1,18}");

  private JsonKernels() {}

  public static Kernel find(Call call, ZoneId zone) {
    RowFunction function = part(call);
    function = function != null ? function : JsonbOperators.find(call);
    function = function != null ? function : JsonbPaths.find(call);
    function = function != null ? function : JsonLayouts.find(call);
    return function != null ? RowKernel.strict(call, function) : JsonBuilders.find(call, zone);
  }

  /** The cast of a jsonb to a number or a boolean. */
  public static RowFunction toScalar(SqlType target) {
    TextForm form = TextForm.of(target, ZoneOffset.UTC);
    JsonValue.Kind wanted =
        target.kind().isNumber() ? JsonValue.Kind.NUMBER : JsonValue.Kind.BOOLEAN;
    return (in, out) -> {
      JsonValue value = JsonReader.read(in.string(0), 0);
      if (value.kind() != wanted) {
        throw invalid("cannot cast jsonb " + kindName(value) + " to type " + target.name());
      }
      if (target.kind().isInteger()) {
        out.whole(
            new BigDecimal(value.spelling()).setScale(0, RoundingMode.HALF_UP).longValueExact());
      } else {
        form.parse(value.spelling(), out.builder());
      }
    };
  }

  private static RowFunction part(Call call) {
    Function<JsonValue, String> shown =
        call.type().element().kind().isJson() ? JsonValue::spelling : JsonValue::text;
    switch (call.name().replace("jsonb_", "json_")) {
      case "->":
      case "->>":
        return giving(step(call), shown);
      case "#>":
      case "#>>":
        return giving(JsonKernels::follow, shown);
      case "json_typeof":
        return (in, out) -> out.string(kindName(JsonReader.read(in.string(0), 0)));
      case "json_array_length":
        return (in, out) -> out.whole(container(call, in, JsonValue.Kind.ARRAY).children().size());
      case "json_array_elements":
      case "json_array_elements_text":
        return (in, out) ->
            strings(container(call, in, JsonValue.Kind.ARRAY).children().stream().map(shown), out);
      case "json_each":
      case "json_each_text":
        return (in, out) ->
            strings(container(call, in, JsonValue.Kind.OBJECT).children().stream().map(shown), out);
      case "json_object_keys":
        return (in, out) ->
            strings(
                container(call, in, JsonValue.Kind.OBJECT).keys().stream().map(JsonValue::checked),
                out);
      default:
        return null;
    }
  }

  private static RowFunction giving(
      Function<Arguments, JsonValue> search, Function<JsonValue, String> shown) {
    return (in, out) -> {
      JsonValue found = search.apply(in);
      out.string(found == null ? null : shown.apply(found));
    };
  }

  private static Function<Arguments, JsonValue> step(Call call) {
    if (!call.argumentType(1).kind().isInteger()) {
      return in -> JsonReader.read(in.string(0), 1).member(in.string(1));
    }
    boolean binary = call.argumentType(0).kind() == TypeKind.JSONB;
    return in -> {
      JsonValue value = JsonReader.read(in.string(0), 1);
      // To PostgreSQL, a jsonb scalar is an array of itself.
      boolean itself = binary && value.isScalar() && (in.whole(1) == 0 || in.whole(1) == -1);
      return itself ? value : value.element(in.whole(1));
    };
  }

  private static JsonValue follow(Arguments in) {
    BytesVector path = (BytesVector) in.elements(1);
    return follow(JsonReader.read(in.string(0), path.size()), path, 0);
  }

  /** Where a json repeats a key, the last member that has the rest of the path counts. */
  private static JsonValue follow(JsonValue value, BytesVector path, int level) {
    if (value == null || level == path.size()) {
      return value;
    }
    if (path.isNull(level)) {
      return null;
    }
    String step = path.string(level);
    if (value.kind() == JsonValue.Kind.ARRAY && INDEX.matcher(step).matches()) {
      return follow(value.element(Long.parseLong(step.strip())), path, level + 1);
    }
    JsonValue found = null;
    for (int i = value.keys().size() - 1; found == null && i >= 0; i--) {
      if (value.keys().get(i).equals(step)) {
        found = follow(value.children().get(i), path, level + 1);
      }
    }
    return found;
  }

  private static JsonValue container(Call call, Arguments in, JsonValue.Kind wanted) {
    JsonValue value = JsonReader.read(in.string(0), 1);
    if (value.kind() != wanted) {
      throw invalid("cannot call " + call.name() + " on a JSON " + kindName(value));
    }
    return value;
  }

  private static void strings(Stream<String> strings, Result out) {
    Result elements = out.newElements();
    strings.forEach(elements::string);
    out.array(elements);
  }

  static String kindName(JsonValue value) {
    return value.kind().name().toLowerCase(Locale.ROOT);
  }

  static FreshetException invalid(String message) {
    return new FreshetException(SqlState.INVALID_PARAMETER_VALUE, message);
  }
}
