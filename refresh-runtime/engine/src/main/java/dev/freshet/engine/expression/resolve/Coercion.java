package dev.freshet.engine.expression.resolve;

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
          List.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMPTZ));

  public boolean allows(TypeKind source, TypeKind target) {
    if (source == target || source == TypeKind.UNKNOWN || source.isText() && target.isText()) {
      return true;
    }
    for (List<TypeKind> ladder : LADDERS) {
      if (ladder.contains(source) && ladder.contains(target)) {
        return this != IMPLICIT || ladder.indexOf(source) < ladder.indexOf(target);
      }
    }
    if (target.isText()) {
      return this != IMPLICIT;
    }
    boolean flag = Set.of(source, target).equals(Set.of(TypeKind.BOOLEAN, TypeKind.INTEGER));
    return this == EXPLICIT && (source.isText() || flag);
  }
}
