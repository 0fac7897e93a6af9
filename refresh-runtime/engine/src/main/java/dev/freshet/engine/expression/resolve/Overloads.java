package dev.freshet.engine.expression.resolve;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
    List<Signature> best = new Overloads(name).bestFor(name, typesOf(arguments));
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

  private List<Signature> bestFor(String name, List<SqlType> types) {
    candidates.removeIf(each -> !takes(each, types, Coercion.IMPLICIT::allows));
    int unknown = types.indexOf(SqlType.UNKNOWN);
    if (isOperator(name) && types.size() == 2 && unknown >= 0) {
      List<SqlType> alike = Collections.nCopies(2, types.get(1 - unknown));
      if (candidates.stream().anyMatch(each -> takes(each, alike, Overloads::sameName))) {
        candidates.removeIf(each -> !takes(each, alike, Overloads::sameName));
      }
    }
    keepMost(types, Overloads::sameName);
    keepMost(
        types,
        (given, taken) -> given.kind() != TypeKind.UNKNOWN && PREFERRED.contains(taken.kind()));
    keepMost(types, (given, taken) -> given.kind() == TypeKind.UNKNOWN && taken.kind().isText());
    keepMost(
        types,
        (given, taken) -> given.kind() == TypeKind.UNKNOWN && PREFERRED.contains(taken.kind()));
    return candidates;
  }

  /** Keeps the candidates with the most parameters that match. */
  private void keepMost(List<SqlType> types, BiPredicate<SqlType, SqlType> match) {
    int most = candidates.stream().mapToInt(each -> count(each, types, match)).max().orElse(0);
    candidates.removeIf(each -> count(each, types, match) < most);
  }

  private static boolean takes(
      Signature signature, List<SqlType> types, BiPredicate<SqlType, SqlType> match) {
    return signature.parameters().size() == types.size()
        && count(signature, types, match) == types.size();
  }

  private static int count(
      Signature signature, List<SqlType> types, BiPredicate<SqlType, SqlType> match) {
    int count = 0;
    for (int i = 0; i < types.size(); i++) {
      count += match.test(types.get(i), signature.parameters().get(i)) ? 1 : 0;
    }
    return count;
  }

  private static String describe(String name, List<Expression> arguments, String problem) {
    List<String> types =
        typesOf(arguments).stream().map(SqlType::name).collect(Collectors.toList());
    if (!isOperator(name) || types.isEmpty()) {
      return "function " + name + "(" + String.join(", ", types) + ") " + problem;
    }
    types.add(types.size() - 1, name);
    return "operator " + problem + ": " + String.join(" ", types);
  }

  private static boolean sameName(SqlType given, SqlType taken) {
    return given.name().equals(taken.name());
  }

  private static boolean isOperator(String name) {
    return name.chars().noneMatch(Character::isLetter);
  }

  private static List<SqlType> typesOf(List<Expression> arguments) {
    return arguments.stream().map(Expression::type).collect(Collectors.toList());
  }
}
