package dev.freshet.engine.expression.resolve;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** Picks among a name's signatures, by the steps of PostgreSQL's manual on type conversion. */
public final class Overloads {
  private static final Set<TypeKind> PREFERRED =
      Set.of(
          TypeKind.BOOLEAN,
          TypeKind.DOUBLE,
          TypeKind.TEXT,
          TypeKind.TIMESTAMPTZ,
          TypeKind.INTERVAL);

  private final List<Signature> candidates;

  private Overloads(String name) {
    candidates = new ArrayList<>(Signature.named(name));
  }

  public static Expression resolve(String name, List<Expression> arguments) {
    List<Signature> best = new Overloads(name).bestFor(name, kindsOf(arguments));
    if (best.isEmpty()) {
      throw undefined(name, arguments);
    }
    if (best.size() > 1) {
      throw new FreshetException(
          SqlState.AMBIGUOUS_FUNCTION, describe(name, arguments, "is not unique"));
    }
    return best.get(0).call(arguments);
  }

  static FreshetException undefined(String name, List<Expression> arguments) {
    return new FreshetException(
        SqlState.UNDEFINED_FUNCTION, describe(name, arguments, "does not exist"));
  }

  private List<Signature> bestFor(String name, List<TypeKind> kinds) {
    candidates.removeIf(each -> !takes(each, kinds, Coercion.IMPLICIT::allows));
    int unknown = kinds.indexOf(TypeKind.UNKNOWN);
    if (isOperator(name) && kinds.size() == 2 && unknown >= 0) {
      List<TypeKind> alike = Collections.nCopies(2, kinds.get(1 - unknown));
      if (candidates.stream().anyMatch(each -> each.parameters().equals(alike))) {
        candidates.removeIf(each -> !each.parameters().equals(alike));
      }
    }
    keepMost(kinds, Objects::equals);
    keepMost(kinds, (given, taken) -> given != TypeKind.UNKNOWN && PREFERRED.contains(taken));
    keepMost(kinds, (given, taken) -> given == TypeKind.UNKNOWN && taken.isText());
    keepMost(kinds, (given, taken) -> given == TypeKind.UNKNOWN && PREFERRED.contains(taken));
    return candidates;
  }

  /** Keeps the candidates with the most parameters that match. */
  private void keepMost(List<TypeKind> kinds, BiPredicate<TypeKind, TypeKind> match) {
    int most = candidates.stream().mapToInt(each -> count(each, kinds, match)).max().orElse(0);
    candidates.removeIf(each -> count(each, kinds, match) < most);
  }

  private static boolean takes(
      Signature signature, List<TypeKind> kinds, BiPredicate<TypeKind, TypeKind> match) {
    return signature.parameters().size() == kinds.size()
        && count(signature, kinds, match) == kinds.size();
  }

  private static int count(
      Signature signature, List<TypeKind> kinds, BiPredicate<TypeKind, TypeKind> match) {
    int count = 0;
    for (int i = 0; i < kinds.size(); i++) {
      count += match.test(kinds.get(i), signature.parameters().get(i)) ? 1 : 0;
    }
    return count;
  }

  private static String describe(String name, List<Expression> arguments, String problem) {
    List<String> types =
        kindsOf(arguments).stream().map(TypeKind::sqlName).collect(Collectors.toList());
    if (!isOperator(name) || types.isEmpty()) {
      return "function " + name + "(" + String.join(", ", types) + ") " + problem;
    }
    types.add(types.size() - 1, name);
    return "operator " + problem + ": " + String.join(" ", types);
  }

  private static boolean isOperator(String name) {
    return name.chars().noneMatch(Character::isLetter);
  }

  private static List<TypeKind> kindsOf(List<Expression> arguments) {
    return arguments.stream().map(argument -> argument.type().kind()).collect(Collectors.toList());
  }
}
