package dev.freshet.engine.expression.resolve;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Resolves the JSON functions that take any type, or any number of arguments. */
public final class JsonForms {
  private JsonForms() {}

  /** Empty if this is no such call. */
  public static Optional<Expression> resolve(String name, List<Expression> arguments) {
    SqlType type = name.contains("jsonb") ? SqlType.JSONB : SqlType.JSON;
    boolean ofArray = arguments.size() == 1 && arguments.get(0).type().isArray();
    switch (name) {
      case "to_json":
      case "to_jsonb":
        return arguments.size() == 1 ? builder(name, arguments, type) : Optional.empty();
      case "array_to_json":
        return ofArray ? builder("to_json", arguments, type) : Optional.empty();
      case "json_array_of":
        return ofArray ? builder(name, arguments, type) : Optional.empty();
      case "json_row_of":
      case "json_build_array":
      case "jsonb_build_array":
      case "json_build_object":
      case "jsonb_build_object":
        return builder(name, arguments, type);
      case "json_extract_path":
      case "jsonb_extract_path":
        return path("#>", arguments, type);
      case "json_extract_path_text":
      case "jsonb_extract_path_text":
        return path("#>>", arguments, type);
      case "subscript":
        return subscript(arguments.get(0), arguments.get(1));
      default:
        return Optional.empty();
    }
  }

  private static Optional<Expression> builder(
      String name, List<Expression> arguments, SqlType type) {
    return Optional.of(
        new Call(
            name, arguments.stream().map(SpecialForms::known).collect(Collectors.toList()), type));
  }

  private static Optional<Expression> subscript(Expression document, Expression key) {
    if (Coercion.IMPLICIT.allows(key.type(), SqlType.TEXT)
        || Coercion.IMPLICIT.allows(key.type(), SqlType.INTEGER)) {
      return path("#>", List.of(document, Casts.toKind(key, TypeKind.TEXT)), SqlType.JSONB);
    }
    throw new FreshetException(
        SqlState.DATATYPE_MISMATCH, "subscript type " + key.type().name() + " is not supported");
  }

  private static Optional<Expression> path(
      String operator, List<Expression> arguments, SqlType type) {
    if (arguments.size() < 2 || !Coercion.IMPLICIT.allows(arguments.get(0).type(), type)) {
      return Optional.empty();
    }
    List<Expression> steps = new ArrayList<>();
    for (Expression step : arguments.subList(1, arguments.size())) {
      if (!Coercion.IMPLICIT.allows(step.type(), SqlType.TEXT)) {
        return Optional.empty();
      }
      steps.add(Casts.implicit(step, SqlType.TEXT));
    }
    return Optional.of(
        Functions.call(
            operator, Casts.implicit(arguments.get(0), type), Functions.call("array", steps)));
  }
}
