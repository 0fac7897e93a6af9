package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Expression;
import dev.freshet.sql.parser.tree.Alias;
import dev.freshet.sql.parser.tree.Constant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The outputs of a SELECT, which GROUP BY and ORDER BY can name by alias or by number. */
final class SelectList {
  static final int MAX_COLUMNS = 1664;

  final List<String> names = new ArrayList<>();
  final List<Expression> values = new ArrayList<>();
  private final Planning planning;

  SelectList(Planning planning) {
    this.planning = planning;
  }

  /** Binds an item as it is written, which may be a star. */
  void addItem(SqlNode item, Scope scope) {
    if (item instanceof SqlIdentifier && ((SqlIdentifier) item).isStar()) {
      List<String> parts = ((SqlIdentifier) item).names;
      for (Field field :
          planning.at(item, () -> scope.expand(parts.subList(0, parts.size() - 1)))) {
        add(field.name, planning.read(field, item));
      }
    } else {
      SqlNode node = item instanceof Alias ? ((Alias) item).operand(0) : item;
      Expression value = new ExpressionBinder(planning, scope).bind(node);
      add(OutputNames.of(item, planning), value);
    }
  }

  void add(String name, Expression value) {
    if (values.size() == MAX_COLUMNS) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED, "a select list can have at most " + MAX_COLUMNS + " columns");
    }
    names.add(name);
    values.add(value);
  }

  /** The output that an item of a clause names. If that had no type, it becomes text. */
  Optional<Expression> find(SqlNode item, String clause) {
    int index = item instanceof Constant ? byNumber((Constant) item, clause) : byName(item, clause);
    if (index < 0) {
      return Optional.empty();
    }
    values.set(index, planning.typed(values.get(index)));
    return Optional.of(values.get(index));
  }

  private int byNumber(Constant constant, String clause) {
    if (constant.form() != Constant.Form.NUMBER || !constant.text().matches("-?\\d{1,9}")) {
      throw planning.error(SqlState.SYNTAX_ERROR, "non-integer constant in " + clause, constant);
    }
    int number = Integer.parseInt(constant.text());
    if (number < 1 || number > values.size()) {
      throw planning.error(
          SqlState.INVALID_COLUMN_REFERENCE,
          clause + " position " + number + " is not in select list",
          constant);
    }
    return number - 1;
  }

  private int byName(SqlNode item, String clause) {
    Optional<String> name = bareName(item);
    int first = name.map(names::indexOf).orElse(-1);
    for (int i = first + 1; first >= 0 && i < names.size(); i++) {
      if (names.get(i).equals(name.get()) && !values.get(i).equals(values.get(first))) {
        throw planning.error(
            SqlState.AMBIGUOUS_COLUMN, clause + " \"" + name.get() + "\" is ambiguous", item);
      }
    }
    return first;
  }

  static Optional<String> bareName(SqlNode node) {
    return node instanceof SqlIdentifier && ((SqlIdentifier) node).isSimple()
        ? Optional.of(((SqlIdentifier) node).getSimple())
        : Optional.empty();
  }
}
