package dev.freshet.engine.expression.resolve;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One overload of a function or operator, as {@code signatures.txt} declares it. */
public final class Signature {
  private static final String NUMERIC_RULE = "numeric:";
  private static final Map<String, List<Signature>> BY_NAME = load();

  private final String name;
  private final List<SqlType> parameters = new ArrayList<>();
  private final String result;

  private Signature(String name, String parameterList, String result) {
    this.name = name;
    this.result = result;
    for (String parameter : parameterList.split(",")) {
      if (!parameter.isEmpty()) {
        parameters.add(SqlType.parse(parameter));
      }
    }
  }

  public static Set<String> names() {
    return Collections.unmodifiableSet(BY_NAME.keySet());
  }

  public static List<Signature> named(String name) {
    return Collections.unmodifiableList(BY_NAME.getOrDefault(name, List.of()));
  }

  public List<SqlType> parameters() {
    return Collections.unmodifiableList(parameters);
  }

  /** The call of this overload, on arguments that convert implicitly to its parameters. */
  Call call(List<Expression> arguments) {
    List<Expression> converted = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      converted.add(Casts.toKindOf(arguments.get(i), parameters.get(i)));
    }
    return new Call(name, converted, resultType(result, converted));
  }

  private static SqlType resultType(String result, List<Expression> arguments) {
    if (result.endsWith("[]")) {
      return SqlType.arrayOf(resultType(result.replace("[]", ""), arguments));
    }
    if ("same".equals(result)) {
      return arguments.get(0).type();
    }
    return result.startsWith(NUMERIC_RULE)
        ? NumericTypes.result(result.substring(NUMERIC_RULE.length()), arguments)
        : SqlType.parse(result);
  }

  private static Map<String, List<Signature>> load() {
    Map<String, List<Signature>> byName = new TreeMap<>();
    try (InputStream stream = Signature.class.getResourceAsStream("signatures.txt")) {
      for (String line : new String(stream.readAllBytes(), StandardCharsets.UTF_8).split("\\R")) {
        if (!line.isEmpty() && !line.startsWith("--")) {
          declare(line, byName);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return byName;
  }

  private static void declare(String line, Map<String, List<Signature>> byName) {
    int colon = line.indexOf(": ");
    for (String name : line.substring(0, colon).split(" ")) {
      List<Signature> overloads = byName.computeIfAbsent(name, key -> new ArrayList<>());
      for (String overload : line.substring(colon + 2).split("; ")) {
        int close = overload.indexOf(')');
        overloads.add(
            new Signature(name, overload.substring(1, close), overload.substring(close + 2)));
      }
    }
  }
}
