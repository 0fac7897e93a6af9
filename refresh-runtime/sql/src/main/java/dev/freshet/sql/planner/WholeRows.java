package dev.freshet.sql.planner;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/**
 * There is no type for a row, but {@code t}, {@code t.*} and {@code (a, b)} can be counted or made
 * JSON.
 */
final class WholeRows {
  private final Planning planning;
  private final Scope scope;

  WholeRows(Planning planning, Scope scope) {
    this.planning = planning;
    this.scope = scope;
  }

  boolean isRow(SqlNode node) {
    return Operation.is(node, Operation.ROW) || !fields(node).isEmpty();
  }

  private List<Field> fields(SqlNode node) {
    return node instanceof SqlIdentifier
        ? planning.at(node, () -> scope.wholeRow((SqlIdentifier) node)).orElse(List.of())
        : List.of();
  }

  List<Expression> values(SqlNode row) {
    return Operation.is(row, Operation.ROW)
        ? Expressions.map(Operation.fieldsOf(row), this::valueOrJson)
        : Expressions.map(fields(row), (Field field) -> planning.read(field, row));
  }

  /** A row as the json that row_to_json gives, and anything else as it is. */
  Expression valueOrJson(SqlNode node) {
    if (!isRow(node)) {
      return new ExpressionBinder(planning, scope).bind(withRowsAsJson(node));
    }
    List<Field> fields = fields(node);
    List<Expression> values = values(node);
    List<Expression> parts = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      String name = fields.isEmpty() ? "f" + (i + 1) : fields.get(i).name;
      parts.addAll(List.of(Literal.of(SqlType.TEXT, name), values.get(i)));
    }
    return Conditions.onlyIf(exists(node), planning.call("json_row_of", parts));
  }

  /** For {@code array_to_json(array_agg(t))}. */
  private SqlNode withRowsAsJson(SqlNode node) {
    FunctionCall call = node instanceof FunctionCall ? (FunctionCall) node : null;
    return call != null
            && "array_agg".equals(call.name())
            && call.operandCount() == 1
            && isRow(call.operand(0))
        ? call.withArguments(
            List.of(
                new FunctionCall(
                    "row_to_json",
                    call.getOperandList(),
                    new FunctionCall.Clauses(),
                    call.getParserPosition())))
        : node;
  }

  /** A value that is null where the row is. For DISTINCT, it is equal where rows are. */
  Expression counted(SqlNode row, boolean distinct) {
    List<Expression> values = values(row);
    if (!distinct) {
      return Conditions.onlyIf(exists(row), Conditions.TRUE);
    }
    values.replaceAll(planning::key);
    if (values.stream()
        .anyMatch(
            value ->
                value.type().hasEqualVariants()
                    && !value.type().element().kind().isNumber()
                    && value.type().element().kind() != TypeKind.JSONB)) {
      throw planning.unsupported("DISTINCT over a row with an interval or a bpchar", row);
    }
    boolean equalBySpelling = values.stream().noneMatch(value -> value.type().hasEqualVariants());
    return Conditions.onlyIf(
        exists(row),
        equalBySpelling
            ? Casts.explicit(planning.call("json_build_array", values), SqlType.TEXT)
            : planning.call("jsonb_build_array", values));
  }

  /**
   * Only a primary key, or a key of a join, tells the padding of an outer join from a row of nulls.
   */
  private Expression exists(SqlNode row) {
    List<Field> fields = fields(row);
    if (fields.isEmpty() || !planning.paddedColumns.contains(fields.get(0).column)) {
      return Conditions.TRUE;
    }
    Field key =
        fields.stream()
            .filter(
                field ->
                    field.key.contains(field.column)
                        || planning.joinedColumns.contains(field.column))
            .findFirst()
            .orElseThrow(
                () ->
                    planning.unsupported(
                        "a whole row without a primary key, which an outer join may pad,", row));
    return Conditions.not(Conditions.isNull(planning.read(key, row)));
  }
}
