package dev.freshet.sql.planner;

import dev.freshet.data.type.TypeKind;
import dev.freshet.sql.parser.tree.Alias;
import dev.freshet.sql.parser.tree.Cast;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.Subquery;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The name that PostgreSQL gives an item of a select list. */
final class OutputNames {
  private static final Map<TypeKind, String> TYPE_NAMES =
      Map.ofEntries(
          Map.entry(TypeKind.BOOLEAN, "bool"),
          Map.entry(TypeKind.SMALLINT, "int2"),
          Map.entry(TypeKind.INTEGER, "int4"),
          Map.entry(TypeKind.BIGINT, "int8"),
          Map.entry(TypeKind.REAL, "float4"),
          Map.entry(TypeKind.DOUBLE, "float8"),
          Map.entry(TypeKind.VARCHAR, "varchar"),
          Map.entry(TypeKind.TIMESTAMP, "timestamp"),
          Map.entry(TypeKind.TIMESTAMPTZ, "timestamptz"),
          Map.entry(TypeKind.TIME, "time"),
          Map.entry(TypeKind.CHAR, "bpchar"));

  private OutputNames() {}

  /** The item must have been bound. */
  static String of(SqlNode item, Planning planning) {
    return ownName(item, planning)
        .orElseGet(
            () -> {
              if (item instanceof Cast) {
                TypeKind kind = ((Cast) item).type().element().kind();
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
    if (CatalogCalls.namesObject(item) && ((SqlCall) item).operand(0) instanceof SqlIdentifier) {
      return ownName(((SqlCall) item).operand(0), planning);
    }
    if (item instanceof FunctionCall) {
      return Optional.of(((FunctionCall) item).name());
    }
    if (item instanceof Subquery) {
      Subquery.Form form = ((Subquery) item).form();
      return Optional.ofNullable(
          form == Subquery.Form.EXISTS || form == Subquery.Form.ARRAY
              ? form.name().toLowerCase(Locale.ROOT)
              : planning.subqueryNames.get(item));
    }
    if (Operation.is(item, Operation.ARRAY) || Operation.is(item, "overlaps")) {
      return Optional.of(((Operation) item).name());
    }
    if (Operation.is(item, Operation.SUBSCRIPT) || Operation.is(item, Operation.SLICE)) {
      return ownName(((SqlCall) item).operand(0), planning);
    }
    if (item instanceof Cast || Operation.is(item, "case")) {
      SqlCall call = (SqlCall) item;
      return ownName(call.operand(call.operandCount() - 1), planning);
    }
    return Optional.empty();
  }
}
