package dev.freshet.sql.planner.unnest;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.Relation;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The values that a subquery's outer columns take. */
final class Domain {
  private final ColumnIds ids;
  private final Relation source;
  private final Set<ColumnReference> columns;

  /** The columns are those of the source that the subquery reads; it may read others too. */
  Domain(ColumnIds ids, Relation source, Relation subquery) {
    this.ids = ids;
    this.source = source;
    columns = new LinkedHashSet<>(subquery.freeColumns());
    columns.retainAll(source.columns());
  }

  Set<ColumnReference> columns() {
    return columns;
  }

  boolean isReadBy(Relation relation) {
    return !Collections.disjoint(columns, relation.freeColumns());
  }

  /** One row for each value, in new columns. */
  Unnested values() {
    Unnested copies = define(source, column -> column);
    return copies.with(new Grouping(copies.relation, copies.standIns.values(), Map.of()));
  }

  /** A relation with a new column that stands for each outer column. */
  Unnested define(Relation input, Function<ColumnReference, Expression> definition) {
    Map<ColumnReference, ColumnReference> standIns = freshStandIns();
    Map<ColumnReference, Expression> definitions = new LinkedHashMap<>();
    standIns.forEach((outer, standIn) -> definitions.put(standIn, definition.apply(outer)));
    return new Unnested(Extension.of(input, definitions), standIns);
  }

  Map<ColumnReference, ColumnReference> freshStandIns() {
    Map<ColumnReference, ColumnReference> standIns = new LinkedHashMap<>();
    columns.forEach(column -> standIns.put(column, ids.fresh(column.type())));
    return standIns;
  }
}
