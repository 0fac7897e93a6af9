package dev.freshet.connector.iceberg;

import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.foreign.source.Condition;
import dev.freshet.refresh.foreign.source.Request;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** A request's condition in Iceberg's terms, by which it skips partitions and files. */
final class FileFilter {
  private FileFilter() {}

  static Expression of(Request request, List<NestedField> fields) {
    return request
        .condition(
            part ->
                canTest(part, fields.get(part.column()).type(), request.types().get(part.column())))
        .map(condition -> translate(condition, fields))
        .orElse(Expressions.alwaysTrue());
  }

  /** Only where the declared type holds the stored value as it is. */
  private static boolean canTest(Condition comparison, Type stored, SqlType declared) {
    switch (stored.typeId()) {
      case INTEGER:
      case LONG:
        return declared.kind().isInteger()
            && comparison.values().stream().allMatch(value -> isWhole((BigDecimal) value, stored));
      case STRING:
        return declared.equals(SqlType.TEXT);
      case DATE:
        return declared.equals(SqlType.DATE);
      case TIMESTAMP:
        return declared.equals(
            ((Types.TimestampType) stored).shouldAdjustToUTC()
                ? SqlType.TIMESTAMPTZ
                : SqlType.TIMESTAMP);
      default:
        return false;
    }
  }

  /** Clear of the type's ends, where Iceberg's turning of a < into a <= overflows. */
  private static boolean isWhole(BigDecimal number, Type stored) {
    int bits = stored.typeId() == Type.TypeID.LONG ? Long.SIZE : Integer.SIZE;
    return number.stripTrailingZeros().scale() <= 0 && number.toBigInteger().bitLength() < bits - 1;
  }

  private static Expression translate(Condition condition, List<NestedField> fields) {
    if (!condition.parts().isEmpty()) {
      return condition.parts().stream()
          .map(part -> translate(part, fields))
          .reduce(
              condition.operator() == Condition.Operator.AND ? Expressions::and : Expressions::or)
          .orElseThrow();
    }
    String name = fields.get(condition.column()).name();
    List<Object> values =
        condition.values().stream().map(FileFilter::literal).collect(Collectors.toList());
    switch (condition.operator()) {
      case IN:
        return Expressions.in(name, values);
      case LESS:
        return Expressions.lessThan(name, values.get(0));
      case AT_MOST:
        return Expressions.lessThanOrEqual(name, values.get(0));
      case GREATER:
        return Expressions.greaterThan(name, values.get(0));
      case AT_LEAST:
        return Expressions.greaterThanOrEqual(name, values.get(0));
      case IS_NULL:
        return Expressions.isNull(name);
      default:
        return Expressions.notNull(name);
    }
  }

  /** Iceberg reads dates and times from ISO 8601. */
  private static Object literal(Object value) {
    return value instanceof BigDecimal
        ? (Object) ((BigDecimal) value).longValue()
        : value.toString();
  }
}
