package dev.freshet.engine.expression;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes expressions much as SQL does, for people to read. */
public final class ExpressionText {
  private static final Pattern OPERATOR =
      Pattern.compile("and|or|not|in|i?like|is_\\w+|.+ (any|all)|\\W+");

  private final List<String> columnNames;

  private ExpressionText(List<String> columnNames) {
    this.columnNames = columnNames;
  }

  /** A column past the end of the names is shown by its position, as {@code #3}. */
  public static String describe(Expression expression, List<String> columnNames) {
    return new ExpressionText(columnNames).write(expression);
  }

  private String write(Expression expression) {
    if (expression instanceof ColumnReference) {
      int index = ((ColumnReference) expression).index();
      return index < columnNames.size() ? columnNames.get(index) : "#" + index;
    }
    return expression instanceof Literal ? literal((Literal) expression) : call((Call) expression);
  }

  private static String literal(Literal literal) {
    TypeKind kind = literal.type().kind();
    if (literal.isNull()) {
      return "NULL";
    }
    if (kind == TypeKind.BOOLEAN) {
      return "t".equals(literal.text()) ? "true" : "false";
    }
    if (kind.isNumber()) {
      return literal.text();
    }
    String quoted = "'" + literal.text().replace("'", "''") + "'";
    return kind.isText() || kind == TypeKind.UNKNOWN
        ? quoted
        : typeName(literal.type()) + " " + quoted;
  }

  private String call(Call call) {
    List<Expression> arguments = call.arguments();
    String keyword = call.name().toUpperCase(Locale.ROOT).replace('_', ' ');
    switch (call.name()) {
      case Casts.NAME:
        return operand(arguments.get(0)) + "::" + typeName(call.type());
      case "not":
        return "NOT " + operand(arguments.get(0));
      case "is_null":
      case "is_true":
      case "is_false":
        return operand(arguments.get(0)) + " " + keyword;
      case "in":
        return operand(arguments.get(0)) + " IN " + list(arguments.subList(1, arguments.size()));
      case "case":
        return searchedCase(arguments);
      default:
        if (!isOperator(call)) {
          return call.name() + list(arguments);
        }
        if (arguments.size() == 1) {
          return call.name() + operand(arguments.get(0));
        }
        return arguments.stream()
            .map(this::operand)
            .collect(Collectors.joining(" " + keyword + " "));
    }
  }

  private String searchedCase(List<Expression> arguments) {
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i + 1 < arguments.size(); i += 2) {
      text.append(" WHEN ").append(write(arguments.get(i)));
      text.append(" THEN ").append(write(arguments.get(i + 1)));
    }
    return text + " ELSE " + write(arguments.get(arguments.size() - 1)) + " END";
  }

  private String operand(Expression expression) {
    boolean loose = expression instanceof Call && isOperator((Call) expression);
    return loose ? "(" + write(expression) + ")" : write(expression);
  }

  private String list(List<Expression> expressions) {
    return expressions.stream().map(this::write).collect(Collectors.joining(", ", "(", ")"));
  }

  private static boolean isOperator(Call call) {
    boolean withEscape = call.name().endsWith("like") && call.arguments().size() > 2;
    return !withEscape && OPERATOR.matcher(call.name()).matches();
  }

  private static String typeName(SqlType type) {
    if (type.kind() == TypeKind.TIMESTAMP || type.kind() == TypeKind.TIMESTAMPTZ) {
      return type.kind().name().toLowerCase(Locale.ROOT);
    }
    return type.toString();
  }
}
