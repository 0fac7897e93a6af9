package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.unnest.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** The columns that a join's USING or NATURAL merges. For another join there are none. */
final class UsingColumns {
  private final Planning planning;
  private final List<Field> leftFields = new ArrayList<>();
  private final List<Field> rightFields = new ArrayList<>();
  private final List<Field> otherFields = new ArrayList<>();

  UsingColumns(Planning planning, SqlJoin join, FromItem left, FromItem right) {
    this.planning = planning;
    if (join.getConditionType() == JoinConditionType.USING) {
      for (SqlNode name : (SqlNodeList) join.getCondition()) {
        planning.at(name, () -> add(((SqlIdentifier) name).names.get(0), left, right));
      }
    } else if (join.isNatural()) {
      left.fields.stream()
          .filter(field -> !FromItem.named(field.name, right.fields).isEmpty())
          .forEach(field -> add(field.name, left, right));
    }
    otherFields.addAll(left.fields);
    otherFields.addAll(right.fields);
    otherFields.removeAll(leftFields);
    otherFields.removeAll(rightFields);
  }

  private UsingColumns add(String name, FromItem left, FromItem right) {
    if (!FromItem.named(name, leftFields).isEmpty()) {
      throw new FreshetException(
          SqlState.DUPLICATE_COLUMN,
          "column name \"" + name + "\" appears more than once in USING clause");
    }
    leftFields.add(only(name, left, "left"));
    rightFields.add(only(name, right, "right"));
    return this;
  }

  private static Field only(String name, FromItem item, String side) {
    List<Field> found = FromItem.named(name, item.fields);
    if (found.isEmpty()) {
      throw new FreshetException(
          SqlState.UNDEFINED_COLUMN,
          "column \"" + name + "\" specified in USING clause does not exist in " + side + " table");
    }
    if (found.size() > 1) {
      throw new FreshetException(
          SqlState.AMBIGUOUS_COLUMN,
          "common column name \"" + name + "\" appears more than once in " + side + " table");
    }
    return found.get(0);
  }

  private List<Expression> pair(int index) {
    return List.of(leftFields.get(index).column, rightFields.get(index).column);
  }

  List<Expression> conditions() {
    return IntStream.range(0, leftFields.size())
        .mapToObj(i -> planning.call("=", pair(i)))
        .collect(Collectors.toList());
  }

  /** Each has the value of the side that is never padded, in the type of both. */
  List<Field> mergedFields(JoinType type, Block joined) {
    List<Expression> values = new ArrayList<>();
    for (int i = 0; i < leftFields.size(); i++) {
      List<Expression> sides = Casts.unify(pair(i));
      values.add(
          type == JoinType.FULL
              ? planning.call("coalesce", sides)
              : sides.get(type == JoinType.RIGHT ? 1 : 0));
    }
    List<Field> merged = new ArrayList<>();
    for (ColumnReference column : joined.columns(values)) {
      Field left = leftFields.get(merged.size());
      merged.add(column.equals(left.column) ? left : new Field(null, left.name, column, Set.of()));
    }
    return merged;
  }

  /** The fields of both sides that are not merged. */
  List<Field> otherFields() {
    return otherFields;
  }
}
