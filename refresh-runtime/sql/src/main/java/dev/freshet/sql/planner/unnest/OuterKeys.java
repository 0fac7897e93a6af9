package dev.freshet.sql.planner.unnest;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expansion;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The columns by which a subquery's rows are grouped, and matched with the outer rows. An array, a
 * document or a text that is taken apart goes by its SHA-256: as a key itself, it would be copied
 * for each of its parts.
 */
final class OuterKeys {
  final List<ColumnReference> keys = new ArrayList<>();
  final List<Expression> conditions = new ArrayList<>();

  private Relation relation;

  OuterKeys(ColumnIds ids, Unnested rows) {
    relation = rows.relation;
    rows.standIns.forEach(
        (outer, standIn) -> {
          boolean digested = mayBeLong(outer.type()) && isExpanded(relation, standIn);
          ColumnReference key = digested ? ids.fresh(SqlType.BYTEA) : standIn;
          relation = digested ? withDigest(relation, standIn, key) : relation;
          keys.add(key);
          conditions.add(Conditions.same(digested ? digest(outer) : outer, key));
        });
  }

  Relation relation() {
    return relation;
  }

  private static boolean mayBeLong(SqlType type) {
    return (type.isArray() || type.kind().isJson() || type.kind().isText())
        && !type.hasEqualVariants();
  }

  private static boolean isRowWise(Relation relation) {
    return relation instanceof Expansion
        || relation instanceof Extension
        || relation instanceof Selection;
  }

  private static boolean isExpanded(Relation relation, ColumnReference column) {
    return isRowWise(relation)
        && relation.input().columns().contains(column)
        && (relation instanceof Expansion || isExpanded(relation.input(), column));
  }

  /** Computes it before the rows multiply. */
  private static Relation withDigest(
      Relation relation, ColumnReference column, ColumnReference digest) {
    return isExpanded(relation, column)
        ? relation.mapInputs(input -> withDigest(input, column, digest))
        : Extension.of(relation, Map.of(digest, digest(column)));
  }

  private static Expression digest(Expression value) {
    return Functions.call(
        "sha256",
        Functions.call(
            "convert_to", Casts.explicit(value, SqlType.TEXT), Literal.of(SqlType.TEXT, "UTF8")));
  }
}
