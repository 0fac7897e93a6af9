package dev.freshet.engine.expression.function.array;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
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
import dev.freshet.engine.hash.Comparables;
import dev.freshet.engine.hash.KeyTable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The functions and operators that compare the elements of arrays. */
final class ArraySearches {
  private ArraySearches() {}

  static Kernel find(Call call, EvaluationContext context) {
    SqlType element = call.argumentType(0).element();
    switch (call.name()) {
      case "@>":
        return RowKernel.strict(
            call, (in, out) -> out.truth(contains(element, in.elements(0), in.elements(1))));
      case "<@":
        return RowKernel.strict(
            call, (in, out) -> out.truth(contains(element, in.elements(1), in.elements(0))));
      case "&&":
        return RowKernel.strict(
            call, (in, out) -> out.truth(countFound(element, in.elements(0), in.elements(1)) > 0));
      case "array_position":
        return RowKernel.lenient(call, (in, out) -> position(element, in, out));
      case "array_remove":
        return onMatches(call, ArraySearches::remove);
      case "array_replace":
        return onMatches(call, ArraySearches::replace);
      case "array_positions":
        return onMatches(call, (found, in, out) -> out.integers(found.stream().map(i -> i + 1)));
      default:
        return call.name().endsWith(" any") || call.name().endsWith(" all")
            ? quantified(call, context)
            : null;
    }
  }

  private static boolean contains(SqlType type, Vector elements, Vector sought) {
    return countFound(type, elements, sought) == sought.size();
  }

  /** Here a null equals nothing. */
  private static long countFound(SqlType type, Vector elements, Vector sought) {
    return matches(type, sought, elements).filter(i -> !sought.isNull(i)).count();
  }

  /** The positions, from 0, of the values that are not distinct from one of the others. */
  private static IntStream matches(SqlType type, Vector values, Vector others) {
    KeyTable table = new KeyTable(List.of(type), others.size());
    table.insert(Batch.of(others.size(), Comparables.of(type, others)));
    int[] found = table.find(Batch.of(values.size(), Comparables.of(type, values)));
    return IntStream.range(0, values.size()).filter(i -> found[i] != KeyTable.ABSENT);
  }

  private static void position(SqlType type, Arguments in, Result out) {
    if (in.isNull(0)
        || in.length(0) == 0
        || in.isNull(1) && matches(type, in.elements(0), in.alone(1)).count() == 0) {
      out.none();
      return;
    }
    if (in.count() > 2 && in.isNull(2)) {
      throw new FreshetException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "initial position must not be null");
    }
    matches(type, in.elements(0), in.alone(1))
        .map(i -> i + 1)
        .filter(position -> position >= in.wholeOr(2, 1))
        .findFirst()
        .ifPresentOrElse(out::whole, out::none);
  }

  /** A function of the positions at which its first argument holds its second. */
  private interface MatchFunction {
    void apply(BitSet found, Arguments in, Result out);
  }

  private static Kernel onMatches(Call call, MatchFunction function) {
    return RowKernel.lenient(
        call,
        (in, out) -> {
          if (in.isNull(0)) {
            out.none();
            return;
          }
          BitSet found = new BitSet();
          matches(call.argumentType(0).element(), in.elements(0), in.alone(1)).forEach(found::set);
          function.apply(found, in, out);
        });
  }

  private static void remove(BitSet found, Arguments in, Result out) {
    Vector elements = in.elements(0);
    out.array(Batch.of(elements.size(), elements).filter(i -> !found.get(i)).column(0));
  }

  private static void replace(BitSet found, Arguments in, Result out) {
    if (in.vector(2) instanceof BytesVector && !in.isNull(2)) {
      Result.checkLength((long) found.cardinality() * in.length(2));
    }
    Vector elements = in.elements(0);
    Result replaced = out.newElements();
    for (int i = 0; i < elements.size(); i++) {
      if (found.get(i)) {
        replaced.copy(in, 2);
      } else {
        replaced.builder().append(elements, i);
      }
    }
    out.array(replaced);
  }

  /**
   * One true element decides ANY, and one false element ALL. Failing that, a null makes it null.
   */
  private static Kernel quantified(Call call, EvaluationContext context) {
    boolean decisive = call.name().endsWith(" any");
    String operator = call.name().substring(0, call.name().lastIndexOf(' '));
    List<Expression> operands =
        List.of(
            new ColumnReference(0, call.argumentType(0)),
            new ColumnReference(1, call.argumentType(1).element()));
    Kernel test = Kernels.of(new Call(operator, operands, SqlType.BOOLEAN), context);
    return RowKernel.lenient(
        call,
        (in, out) -> {
          if (in.isNull(1)) {
            out.none();
            return;
          }
          Vector elements = in.elements(1);
          FixedVector results =
              (FixedVector)
                  test.applyOrThrow(
                      elements.size(), Operand.constant(in.alone(0)), Operand.of(elements));
          boolean unknown = false;
          for (int i = 0; i < elements.size(); i++) {
            unknown |= results.isNull(i);
            if (!results.isNull(i) && results.value(i) != 0 == decisive) {
              out.truth(decisive);
              return;
            }
          }
          if (unknown) {
            out.none();
          } else {
            out.truth(!decisive);
          }
        });
  }
}
