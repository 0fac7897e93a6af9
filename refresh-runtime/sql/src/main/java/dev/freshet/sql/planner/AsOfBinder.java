package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.tree.AsOf;
import dev.freshet.sql.parser.tree.Name;
import org.apache.calcite.sql.SqlNode;

/** Finds the table that {@code FOR VERSION AS OF} or {@code FOR SYSTEM_TIME AS OF} stands for. */
final class AsOfBinder {
  private AsOfBinder() {}

  static TableSchema bind(Planning planning, AsOf item, Name name) {
    SqlNode node = item.operand(1);
    if (LookupBinder.isProcessingTime(item)) {
      throw planning.error(
          SqlState.FEATURE_NOT_SUPPORTED,
          "the table of a lookup join must stand on the right of JOIN",
          node);
    }
    SqlType type = item.isByVersion() ? SqlType.BIGINT : SqlType.TIMESTAMPTZ;
    Expression moment =
        new ExpressionBinder(planning, Scope.TOP.inner(FromItem.NONE, "AS OF")).bind(node);
    Expression typed = planning.at(node, () -> planning.convert(moment, type, Casts::implicit));
    if (planning.isStored()) {
      throw planning.unsupported("AS OF in the query of a dynamic table or a view", node);
    }
    Literal value = planning.constant(typed, type, "AS OF", node);
    if (value.isNull() && !planning.parameters.haveValues()) {
      return planning.table(name);
    }
    if (value.isNull()) {
      throw planning.error(
          SqlState.INVALID_PARAMETER_VALUE, "AS OF needs a value other than null", node);
    }
    return planning.pastTable(name, value);
  }
}
