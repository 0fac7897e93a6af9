package dev.freshet.sql.planner;

import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlWithItem;

/** A query of a WITH clause. Each use binds it anew, and so has columns of its own. */
class CommonTable {
  final Planning planning;
  final SqlWithItem item;
  final Supplier<Scope> scope;
  private int uses;

  CommonTable(Planning planning, SqlWithItem item, Supplier<Scope> scope) {
    this.planning = planning;
    this.item = item;
    this.scope = scope;
  }

  final String name() {
    return item.name.names.get(0);
  }

  final FromItem use() {
    uses++;
    FromItem table = FromItem.of(bind(), planning);
    return planning.at(
        item, () -> table.as(name(), item.columnList == null ? List.of() : item.columnList));
  }

  BoundQuery bind() {
    return new QueryBinder(planning).bind(item.query, scope.get());
  }

  /** A mistake is reported even in a query that nothing reads. */
  final void checkIfUnused() {
    if (uses == 0) {
      use();
    }
  }
}
