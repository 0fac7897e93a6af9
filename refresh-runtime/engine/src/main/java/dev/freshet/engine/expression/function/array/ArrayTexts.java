package dev.freshet.engine.expression.function.array;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.function.Kernels;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowKernel;
import java.util.List;
import java.util.StringJoiner;

/** Splitting text into arrays, and joining arrays into text. */
final class ArrayTexts {
  private ArrayTexts() {}

  static Kernel find(Call call, EvaluationContext context) {
    switch (call.name()) {
      case "array_to_string":
        TextForm form = TextForm.of(call.argumentType(0).element(), context.zone());
        return RowKernel.lenient(
            call, (in, out) -> out.string(in.isNull(0) || in.isNull(1) ? null : join(form, in)));
      case "string_to_array":
      case "string_to_table":
        return RowKernel.lenient(call, ArrayTexts::split);
      case "left_of_each":
        List<Expression> operands =
            List.of(new ColumnReference(0, SqlType.TEXT), call.arguments().get(1));
        Kernel left = Kernels.of(new Call("left", operands, SqlType.TEXT), context);
        return RowKernel.strict(
            call,
            (in, out) -> {
              Vector texts = in.elements(0);
              out.array(
                  left.applyOrThrow(
                      texts.size(), Operand.of(texts), Operand.constant(in.alone(1))));
            });
      default:
        return null;
    }
  }

  private static String join(TextForm form, Arguments in) {
    Vector elements = in.elements(0);
    String nullText = nullText(in);
    StringJoiner text = new StringJoiner(in.string(1));
    for (int i = 0; i < elements.size(); i++) {
      if (!elements.isNull(i) || nullText != null) {
        Result.checkLength(
            text.add(elements.isNull(i) ? nullText : form.format(elements, i)).length());
      }
    }
    return text.toString();
  }

  /** A null separator parts all characters, and an empty one none. */
  private static void split(Arguments in, Result out) {
    if (in.isNull(0)) {
      out.none();
      return;
    }
    String text = in.string(0);
    String separator = in.isNull(1) ? null : in.string(1);
    String nullText = nullText(in);
    Result parts = out.newElements();
    int start = 0;
    int end = 0;
    while (end < text.length()) {
      if (separator == null) {
        end = text.offsetByCodePoints(start, 1);
      } else {
        int found = separator.isEmpty() ? -1 : text.indexOf(separator, start);
        end = found < 0 ? text.length() : found;
      }
      String part = text.substring(start, end);
      parts.string(part.equals(nullText) ? null : part);
      start = separator == null ? end : end + separator.length();
    }
    out.array(parts);
  }

  /** The text that stands for a null element, if the call gives one. */
  private static String nullText(Arguments in) {
    return in.count() > 2 && !in.isNull(2) ? in.string(2) : null;
  }
}
