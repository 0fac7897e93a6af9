package dev.freshet.sql.planner;

import dev.freshet.data.type.TypeKind;
import dev.freshet.sql.parser.tree.Alias;
import dev.freshet.sql.parser.tree.Cast;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.Subquery;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The name that PostgreSQL gives an item of a select list. */
final class OutputNames {
  private static final Map<TypeKind, String> TYPE_NAMES =
      Map.of(
          TypeKind.BOOLEAN,
          "bool",
          TypeKind.SMALLINT,
          "int2",
          TypeKind.INTEGER,
          "int4",
          TypeKind.BIGINT,
          "int8",
          TypeKind.REAL,
          "float4",
          TypeKind.DOUBLE,
          "float8",
          TypeKind.VARCHAR,
          "varchar",
          TypeKind.TIMESTAMP,
          "timestamp",
          TypeKind.TIMESTAMPTZ,
          "timestamptz");

  private OutputNames() {}

  /** The item must have been bound. */
  static String of(SqlNode item, Planning planning) {
    return ownName(item, planning)
        .orElseGet(
            () -> {
              if (item instanceof Cast) {
                TypeKind kind = ((Cast) item).type().kind();
                return TYPE_NAMES.getOrDefault(kind, kind.sqlName());
              }
              return Operation.is(item, "case") ? "case" : "?column?";
            });
  }

  /** A cast has the name of its operand, and a CASE that of its ELSE. */
  private static Optional<String> ownName(SqlNode item, Planning planning) {
    if (item instanceof Alias) {
      return ownName(((Alias) item).name(), planning);
    }
    if (item instanceof SqlIdentifier) {
      List<String> names = ((SqlIdentifier) item).names;
      return Optional.of(names.get(names.size() - 1));
    }
    if (item instanceof FunctionCall) {
      return Optional.of(((FunctionCall) item).name());
    }
    if (item instanceof Subquery) {
      return Optional.ofNullable(
          ((Subquery) item).form() == Subquery.Form.EXISTS
              ? "exists"
              : planning.subqueryNames.get(item));
    }
    if (item instanceof Cast || Operation.is(item, "case")) {
      SqlCall call = (SqlCall) item;
      return ownName(call.operand(call.operandCount() - 1), planning);
    }
    return Optional.empty();
  }
}
