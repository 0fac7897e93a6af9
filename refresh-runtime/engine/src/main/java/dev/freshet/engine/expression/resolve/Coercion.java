package dev.freshet.engine.expression.resolve;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import java.util.List;
import java.util.Set;

/** The settings in which a value may change its type, each allowing more than the one before. */
public enum Coercion {
  IMPLICIT,
  ASSIGNMENT,
  EXPLICIT;

  /** Within each list, a kind converts implicitly to a later one, and by assignment to any. */
  private static final List<List<TypeKind>> LADDERS =
      List.of(
          List.of(
              TypeKind.SMALLINT,
              TypeKind.INTEGER,
              TypeKind.BIGINT,
              TypeKind.NUMERIC,
              TypeKind.REAL,
              TypeKind.DOUBLE),
          List.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ),
          List.of(TypeKind.TIME, TypeKind.INTERVAL));

  private static final Set<Set<TypeKind>> EXPLICIT_PAIRS =
      Set.of(
          Set.of(TypeKind.BOOLEAN, TypeKind.INTEGER),
          Set.of(TypeKind.BYTEA, TypeKind.ROARINGBITMAP));

  public boolean allows(SqlType source, SqlType target) {
    return source.isArray() && target.isArray()
        ? allows(source.element(), target.element())
        : allows(source.kind(), target.kind());
  }

  private boolean allows(TypeKind source, TypeKind target) {
    if (source == target || source == TypeKind.UNKNOWN || source.isString() && target.isString()) {
      return true;
    }
    for (List<TypeKind> ladder : LADDERS) {
      if (ladder.contains(source) && ladder.contains(target)) {
        return this != IMPLICIT || ladder.indexOf(source) < ladder.indexOf(target);
      }
    }
    boolean stamped = source == TypeKind.TIMESTAMP || source == TypeKind.TIMESTAMPTZ;
    if (target.isString()
        || source.isJson() && target.isJson()
        || stamped && target == TypeKind.TIME) {
      return this != IMPLICIT;
    }
    boolean unwraps = source == TypeKind.JSONB && (target.isNumber() || target == TypeKind.BOOLEAN);
    return this == EXPLICIT
        && (source.isString() || unwraps || EXPLICIT_PAIRS.contains(Set.of(source, target)));
  }
}
