package dev.freshet.engine.expression.function;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.expression.SessionFunctions;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.Operand;
import java.util.ArrayList;
import java.util.List;

/** Calls one of the {@link SessionFunctions} for each row. */
final class SessionKernel implements Kernel {
  private final Call call;
  private final EvaluationContext context;

  SessionKernel(Call call, EvaluationContext context) {
    this.call = call;
    this.context = context;
  }

  @Override
  public Vector apply(Operand[] arguments, int size, RowErrors errors) {
    String name = call.name().substring(SessionFunctions.PREFIX.length());
    TextForm form = TextForm.of(call.type(), context.zone());
    VectorBuilder results = VectorBuilder.of(call.type(), size);
    for (int row = 0; row < size; row++) {
      List<String> texts = new ArrayList<>();
      for (Operand argument : arguments) {
        texts.add(argument.isNull(row) ? null : argument.bytes().string(argument.index(row)));
      }
      try {
        String result =
            errors.at(row) == null ? context.sessionFunctions().call(name, texts) : null;
        if (result != null) {
          form.parse(result, results);
          continue;
        }
      } catch (FreshetException e) {
        errors.mark(row, e);
      }
      results.appendNull();
    }
    return results.build();
  }
}
