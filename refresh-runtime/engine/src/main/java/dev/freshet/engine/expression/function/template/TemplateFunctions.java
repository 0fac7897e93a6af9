package dev.freshet.engine.expression.function.template;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Prepared;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.time.ZoneId;
import java.util.function.Function;

/** The functions that take a template as their second argument. */
public final class TemplateFunctions {
  private TemplateFunctions() {}

  public static RowFunction find(Call call, ZoneId zone) {
    switch (call.name()) {
      case "to_char":
        return toChar(call.argumentType(0), zone);
      case "to_number":
        Prepared<NumberTemplate> numbers = numberTemplates();
        return (in, out) -> {
          if (in.length(1) == 0) {
            out.none();
          } else {
            out.decimal(new NumberReader(numbers.get(in), in.string(0)).read());
          }
        };
      case "to_date":
        Prepared<DateTemplate> dates = dateTemplates();
        return (in, out) -> out.whole(new DateReader(dates.get(in), in.string(0)).day());
      case "to_timestamp":
        Prepared<DateTemplate> timestamps = dateTemplates();
        return (in, out) ->
            out.whole(new DateReader(timestamps.get(in), in.string(0)).instant(zone));
      default:
        return null;
    }
  }

  private static RowFunction toChar(SqlType type, ZoneId zone) {
    if (type.kind().isNumber()) {
      Prepared<NumberTemplate> numbers = numberTemplates();
      return type.kind().isFloat()
          ? (in, out) -> out.string(numbers.get(in).write(in.floating(0), type.kind()))
          : (in, out) -> out.string(numbers.get(in).write(in.decimal(0)));
    }
    Prepared<DateTemplate> templates = dateTemplates();
    Function<Arguments, DateWriter> writers =
        type.kind() == TypeKind.INTERVAL
            ? in -> new DateWriter(in.interval(0))
            : in -> new DateWriter(in.whole(0), type.kind() == TypeKind.TIMESTAMPTZ ? zone : null);
    return (in, out) ->
        out.string(in.length(1) == 0 ? null : writers.apply(in).write(templates.get(in)));
  }

  private static Prepared<NumberTemplate> numberTemplates() {
    return new Prepared<>(1, 1, in -> new NumberTemplate(in.string(1)));
  }

  private static Prepared<DateTemplate> dateTemplates() {
    return new Prepared<>(1, 1, in -> new DateTemplate(in.string(1)));
  }

  static FreshetException unsupported(String pattern, String function) {
    return new FreshetException(
        SqlState.FEATURE_NOT_SUPPORTED,
        "the template pattern \"" + pattern + "\" is not supported in " + function);
  }
}
