package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.sql.planner.relation.ConstantRows;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.TableScan;
import dev.freshet.sql.planner.unnest.Block;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** A table, subquery or join of a FROM clause, with the names that it brings into scope. */
final class FromItem {
  static final FromItem NONE = new FromItem(ConstantRows.ONE_ROW, List.of(), Map.of(), Map.of());

  final Relation relation;

  /** What {@code *} gives, and what a bare name can mean. */
  final List<Field> fields;

  /** What a qualified name can mean. */
  final Map<String, List<Field>> tables;

  /** The order of a subquery, which a plain SELECT from it keeps. */
  final Map<ColumnReference, SortOrder> order;

  /** As {@link BoundQuery#ordinals}. */
  final List<ColumnReference> ordinals;

  FromItem(
      Relation relation,
      List<Field> fields,
      Map<String, List<Field>> tables,
      Map<ColumnReference, SortOrder> order) {
    this(relation, fields, tables, order, List.of());
  }

  FromItem(
      Relation relation,
      List<Field> fields,
      Map<String, List<Field>> tables,
      Map<ColumnReference, SortOrder> order,
      List<ColumnReference> ordinals) {
    this.ordinals = ordinals;
    this.relation = relation;
    this.fields = fields;
    this.tables = tables;
    this.order = order;
  }

  static FromItem of(TableScan scan, String alias) {
    List<Field> fields = new ArrayList<>();
    for (ColumnReference column : scan.columns()) {
      fields.add(
          new Field(
              alias, scan.table().columnNames().get(fields.size()), column, scan.primaryKey()));
    }
    return new FromItem(scan, fields, Map.of(alias, fields), Map.of());
  }

  static FromItem of(BoundQuery query, Planning planning) {
    Block block = planning.block(query.relation);
    Set<ColumnReference> seen = new HashSet<>();
    List<Field> fields = new ArrayList<>();
    for (ColumnReference column : block.columns(Expressions.map(query.outputs, planning::typed))) {
      ColumnReference own = column;
      if (!seen.add(column)) {
        // A grouping set may have one of two equal outputs, and must then make the other null.
        own = planning.ids.fresh(column.type());
        block.define(Map.of(own, column));
      }
      fields.add(new Field(null, query.names.get(fields.size()), own, Set.of()));
    }
    return new FromItem(block.relation(), fields, Map.of(), query.order, query.ordinals);
  }

  /** The same columns under one name, the first of them maybe with new names. */
  FromItem as(String alias, List<SqlNode> columnNames) {
    if (columnNames.size() > fields.size()) {
      throw new FreshetException(
          SqlState.INVALID_COLUMN_REFERENCE,
          String.format(
              "table \"%s\" has %d columns available but %d columns specified",
              alias, fields.size(), columnNames.size()));
    }
    List<Field> renamed = new ArrayList<>();
    for (Field field : fields) {
      int i = renamed.size();
      String name =
          i < columnNames.size() ? ((SqlIdentifier) columnNames.get(i)).names.get(0) : field.name;
      renamed.add(field.renamed(alias, name));
    }
    return new FromItem(relation, renamed, Map.of(alias, renamed), order, ordinals);
  }

  /** The order in which an aggregate that has none of its own takes the rows. */
  Map<ColumnReference, SortOrder> aggregationOrder() {
    return BoundQuery.thenBy(order, ordinals);
  }

  static List<Field> named(String name, List<Field> fields) {
    return fields.stream().filter(field -> field.name.equals(name)).collect(Collectors.toList());
  }
}
