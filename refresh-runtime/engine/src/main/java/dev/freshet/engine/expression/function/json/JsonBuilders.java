package dev.freshet.engine.expression.function.json;

import dev.freshet.data.json.JsonReader;
import dev.freshet.data.json.Jsonb;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;
import dev.freshet.engine.expression.kernel.RowKernel;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The functions that make JSON of SQL values. Those of jsonb normalize what those of json give. */
final class JsonBuilders {
  private final Call call;
  private final JsonSpelling[] spellings;

  private JsonBuilders(Call call, ZoneId zone) {
    this.call = call;
    spellings = new JsonSpelling[call.arguments().size()];
    Arrays.setAll(spellings, i -> new JsonSpelling(call.argumentType(i), zone));
  }

  static Kernel find(Call call, ZoneId zone) {
    JsonBuilders builders = new JsonBuilders(call, zone);
    switch (call.name().replace("jsonb", "json")) {
      case "to_json":
        return RowKernel.strict(call, builders.giving(in -> builders.argument(in, 0)));
      case "json_array_of":
        return RowKernel.strict(
            call, builders.giving(in -> builders.spellings[0].ofElements(in.elements(0), ", ")));
      case "json_build_array":
        return RowKernel.lenient(call, builders.giving(builders::array));
      case "json_build_object":
        return RowKernel.lenient(call, builders.giving(in -> builders.object(in, " : ", ", ")));
      case "json_row_of":
        return RowKernel.lenient(call, builders.giving(in -> builders.object(in, ":", ",")));
      default:
        return null;
    }
  }

  private RowFunction giving(Function<Arguments, String> builder) {
    return (in, out) -> {
      String text = builder.apply(in);
      Result.checkLength(text.length());
      out.string(
          call.type().kind() == TypeKind.JSON ? text : Jsonb.normalize(JsonReader.read(text)));
    };
  }

  private String argument(Arguments in, int argument) {
    return spellings[argument].of(in.vector(argument), in.index(argument));
  }

  private String array(Arguments in) {
    return IntStream.range(0, in.count())
        .mapToObj(i -> argument(in, i))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private String object(Arguments in, String colon, String comma) {
    if (in.count() % 2 != 0) {
      throw JsonKernels.invalid("argument list must have even number of elements");
    }
    StringJoiner members = new StringJoiner(comma, "{", "}");
    for (int i = 0; i < in.count(); i += 2) {
      members.add(key(in, i) + colon + argument(in, i + 1));
    }
    return members.toString();
  }

  private String key(Arguments in, int argument) {
    if (in.isNull(argument)) {
      throw JsonKernels.invalid("argument " + (argument + 1) + ": key must not be null");
    }
    if (call.argumentType(argument).isArray() || call.argumentType(argument).kind().isJson()) {
      throw JsonKernels.invalid("key value must be scalar, not array or json");
    }
    String key = argument(in, argument);
    return key.startsWith("\"") ? key : Jsonb.quote(key);
  }
}
