package dev.freshet.engine.expression.resolve;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import java.util.List;

/** The one type that holds the values of several. */
public final class CommonType {
  private CommonType() {}

  public static SqlType of(List<SqlType> types) {
    SqlType common = SqlType.UNKNOWN;
    for (SqlType type : types) {
      if (type.kind() != TypeKind.UNKNOWN) {
        common = common.kind() == TypeKind.UNKNOWN ? type : of(common, type);
      }
    }
    if (common.element().kind().isString() && types.contains(SqlType.UNKNOWN)) {
      SqlType anyLength = SqlType.of(common.element().kind());
      return common.isArray() ? SqlType.arrayOf(anyLength) : anyLength;
    }
    return common.kind() == TypeKind.UNKNOWN ? SqlType.TEXT : common;
  }

  private static SqlType of(SqlType left, SqlType right) {
    if (left.equals(right)) {
      return left;
    }
    if (!exists(left, right)) {
      throw new FreshetException(
          SqlState.DATATYPE_MISMATCH,
          String.format("types %s and %s cannot be matched", left.name(), right.name()));
    }
    if (left.isArray()) {
      return SqlType.arrayOf(of(left.element(), right.element()));
    }
    boolean widens = !left.kind().isString() && Coercion.IMPLICIT.allows(left, right);
    TypeKind kind = widens ? right.kind() : left.kind();
    return kind == TypeKind.NUMERIC ? NumericTypes.common(left, right) : SqlType.of(kind);
  }

  static boolean exists(SqlType left, SqlType right) {
    return Coercion.IMPLICIT.allows(left, right) || Coercion.IMPLICIT.allows(right, left);
  }
}
