package dev.freshet.sql.planner;

import java.util.List;
import org.apache.calcite.sql.SqlWithItem;

/** A query of a WITH clause. Each use binds it anew, and so has columns of its own. */
final class CommonTable {
  private final Planning planning;
  private final SqlWithItem item;
  private final Scope scope;
  private int uses;

  CommonTable(Planning planning, SqlWithItem item, Scope scope) {
    this.planning = planning;
    this.item = item;
    this.scope = scope;
  }

  FromItem use() {
    uses++;
    FromItem table = FromItem.of(new QueryBinder(planning).bind(item.query, scope), planning);
    return planning.at(
        item,
        () ->
            table.as(
                item.name.names.get(0), item.columnList == null ? List.of() : item.columnList));
  }

  /** A mistake is reported even in a query that nothing reads. */
  void checkIfUnused() {
    if (uses == 0) {
      use();
    }
  }
}
