package dev.freshet.engine.expression.function.text;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowKernel;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Joins strings, and values of any type in their text forms. */
public final class Concatenation {
  private Concatenation() {}

  public static Kernel find(Call call, ZoneId zone) {
    switch (call.name()) {
      case "||":
        return RowKernel.strict(call, Concatenation::join);
      case "concat":
        Function<Arguments, List<String>> parts = texts(call, zone);
        return RowKernel.lenient(call, (in, out) -> out.string(join("", parts.apply(in))));
      case "concat_ws":
        return withLeadingText(call, zone, Concatenation::join);
      case "format":
        return withLeadingText(call, zone, FormatString::apply);
      default:
        return null;
    }
  }

  private static void join(Arguments in, Result out) {
    long length = (long) in.length(0) + in.length(1);
    Result.checkLength(length);
    BytesBuilder values = out.bytesBuilder();
    byte[] target = values.beginValue(length);
    int at = values.usedBytes();
    System.arraycopy(in.data(0), in.start(0), target, at, in.length(0));
    System.arraycopy(in.data(1), in.start(1), target, at + in.length(0), in.length(1));
    values.endValue(at + (int) length);
  }

  private static String join(String separator, List<String> parts) {
    Result.checkLength(
        parts.stream()
            .filter(Objects::nonNull)
            .mapToLong(part -> (long) part.length() + separator.length())
            .sum());
    return parts.stream().filter(Objects::nonNull).collect(Collectors.joining(separator));
  }

  /** A function that is null only if its first argument is. */
  private static Kernel withLeadingText(
      Call call, ZoneId zone, BiFunction<String, List<String>, String> function) {
    Function<Arguments, List<String>> texts = texts(call, zone);
    return RowKernel.lenient(
        call,
        (in, out) ->
            out.string(
                in.isNull(0)
                    ? null
                    : function.apply(in.string(0), texts.apply(in).subList(1, in.count()))));
  }

  /** Gives the text of each argument, or null. */
  private static Function<Arguments, List<String>> texts(Call call, ZoneId zone) {
    TextForm[] forms = new TextForm[call.arguments().size()];
    Arrays.setAll(forms, i -> TextForm.of(call.argumentType(i), zone));
    return in -> {
      String[] texts = new String[forms.length];
      Arrays.setAll(texts, i -> forms[i].format(in.vector(i), in.index(i)));
      return Arrays.asList(texts);
    };
  }
}
