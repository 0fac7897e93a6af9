package dev.freshet.refresh.foreign;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.KeyFilter;
import dev.freshet.refresh.foreign.source.Condition;
import dev.freshet.refresh.foreign.source.Condition.Operator;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds in a filter the comparisons that a source could make. */
final class Comparisons {
  /** Oracle's limit on a list, which is the lowest of the common databases. */
  private static final int MAX_VALUES = 1000;

  /** Databases differ in the calendar before 1583, and most end with the year 9999. */
  private static final Pattern COMMON_YEAR = Pattern.compile("(1[6-9]|[2-9]\\d)\\d\\d-[^B]*");

  private static final Map<String, Operator> OPERATORS =
      Map.of(
          "=", Operator.IN,
          "in", Operator.IN,
          "<", Operator.LESS,
          "<=", Operator.AT_MOST,
          ">", Operator.GREATER,
          ">=", Operator.AT_LEAST,
          "is_null", Operator.IS_NULL);
  private static final Map<String, String> MIRRORED =
      Map.of("=", "=", "<", ">", "<=", ">=", ">", "<", ">=", "<=");

  private Comparisons() {}

  static Optional<Condition> impliedBy(Expression filter) {
    if (!(filter instanceof Call)) {
      return compare(filter, Operator.IN, List.of(Literal.of(SqlType.BOOLEAN, 1)));
    }
    String name = ((Call) filter).name();
    List<Expression> arguments = ((Call) filter).arguments();
    if (List.of("and", "or").contains(name)) {
      return Condition.joining(
          Operator.valueOf(name.toUpperCase(Locale.ROOT)),
          arguments.stream().map(Comparisons::impliedBy).collect(Collectors.toList()));
    }
    if ("not".equals(name)) {
      return negationOf(arguments.get(0));
    }
    if (MIRRORED.containsKey(name) && arguments.get(0) instanceof Literal) {
      return compare(arguments.get(1), OPERATORS.get(MIRRORED.get(name)), arguments.subList(0, 1));
    }
    return OPERATORS.containsKey(name)
        ? compare(arguments.get(0), OPERATORS.get(name), arguments.subList(1, arguments.size()))
        : Optional.empty();
  }

  private static Optional<Condition> negationOf(Expression operand) {
    if (operand instanceof Call && "is_null".equals(((Call) operand).name())) {
      return compare(((Call) operand).arguments().get(0), Operator.IS_NOT_NULL, List.of());
    }
    return compare(operand, Operator.IN, List.of(Literal.of(SqlType.BOOLEAN, 0)));
  }

  private static Optional<Condition> compare(
      Expression operand, Operator operator, List<Expression> constants) {
    Expression column = KeyFilter.withoutExactCast(operand);
    if (!(column instanceof ColumnReference) || constants.size() > MAX_VALUES) {
      return Optional.empty();
    }
    List<Object> values = new ArrayList<>();
    constants.forEach(constant -> valueOf(constant, column.type().kind()).ifPresent(values::add));
    return values.size() < constants.size()
        ? Optional.empty()
        : Optional.of(Condition.comparing(((ColumnReference) column).index(), operator, values));
  }

  private static Optional<Object> valueOf(Expression constant, TypeKind column) {
    if (!(constant instanceof Literal) || ((Literal) constant).isNull()) {
      return Optional.empty();
    }
    String text = ((Literal) constant).text();
    TypeKind kind = constant.type().kind();
    if (kind.isNumber() && !kind.isFloat() && column.isNumber() && !column.isFloat()) {
      return Optional.of(new BigDecimal(text));
    }
    if (kind.isText() && column.isText()) {
      return Optional.of(text);
    }
    if (kind == TypeKind.BOOLEAN) {
      return Optional.of("t".equals(text));
    }
    return kind == column && COMMON_YEAR.matcher(text).matches()
        ? timeOf(text.replace(' ', 'T'), kind)
        : Optional.empty();
  }

  private static Optional<Object> timeOf(String text, TypeKind kind) {
    switch (kind) {
      case DATE:
        return Optional.of(LocalDate.parse(text));
      case TIMESTAMP:
        return Optional.of(LocalDateTime.parse(text));
      case TIMESTAMPTZ:
        return Optional.of(OffsetDateTime.parse(text + ":00"));
      default:
        return Optional.empty();
    }
  }
}
