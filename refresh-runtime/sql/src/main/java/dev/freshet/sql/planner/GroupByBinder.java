package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.Select;
import dev.freshet.sql.planner.relation.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Spells out a GROUP BY as the sets of keys that it groups by. */
final class GroupByBinder {
  static final int MAX_SETS = 4096;

  private final Function<SqlNode, ColumnReference> keyBinder;

  GroupByBinder(Function<SqlNode, ColumnReference> keyBinder) {
    this.keyBinder = keyBinder;
  }

  GroupingSets bind(Select select) {
    List<Set<ColumnReference>> sets = List.of(Set.of());
    for (SqlNode item : select.groupBy()) {
      sets = product(sets, setsOf(item));
    }
    return new GroupingSets(
        select.hasDistinctGroupingSets() ? List.copyOf(new LinkedHashSet<>(sets)) : sets);
  }

  private List<Set<ColumnReference>> setsOf(SqlNode item) {
    List<Set<ColumnReference>> sets = new ArrayList<>();
    switch (item.getKind()) {
      case GROUPING_SETS:
        for (SqlNode element : ((SqlCall) item).getOperandList()) {
          sets.addAll(setsOf(element));
          checkCount(sets.size());
        }
        return sets;
      case ROLLUP:
        checkCount(((SqlCall) item).operandCount() + 1);
        sets.add(Set.of());
        for (SqlNode element : ((SqlCall) item).getOperandList()) {
          sets.add(0, union(sets.get(0), keysOf(element)));
        }
        return sets;
      case CUBE:
        sets.add(Set.of());
        for (SqlNode element : ((SqlCall) item).getOperandList()) {
          sets = product(sets, List.of(keysOf(element), Set.of()));
        }
        return sets;
      default:
        return List.of(keysOf(item));
    }
  }

  /** A value, a row of them, or the empty list. */
  private Set<ColumnReference> keysOf(SqlNode item) {
    Set<ColumnReference> keys = new HashSet<>();
    if (Operation.is(item, Operation.ROW)) {
      Operation.fieldsOf(item).forEach(field -> keys.addAll(keysOf(field)));
    } else if (!(item instanceof SqlNodeList)) {
      keys.add(keyBinder.apply(item));
    }
    return keys;
  }

  private static List<Set<ColumnReference>> product(
      List<Set<ColumnReference>> first, List<Set<ColumnReference>> second) {
    checkCount(first.size() * second.size());
    List<Set<ColumnReference>> sets = new ArrayList<>();
    first.forEach(some -> second.forEach(more -> sets.add(union(some, more))));
    return sets;
  }

  private static Set<ColumnReference> union(Set<ColumnReference> some, Set<ColumnReference> more) {
    return new HashSet<>(Relation.concat(some, more));
  }

  private static void checkCount(int sets) {
    if (sets > MAX_SETS) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED, "too many grouping sets present (maximum " + MAX_SETS + ")");
    }
  }
}
