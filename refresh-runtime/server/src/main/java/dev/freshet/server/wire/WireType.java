package dev.freshet.server.wire;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;

/** The numbers by which PostgreSQL's clients know our types. */
public enum WireType {
  BOOL(16, 1, TypeKind.BOOLEAN),
  BYTEA(17, -1, TypeKind.BYTEA),
  INT8(20, 8, TypeKind.BIGINT),
  INT2(21, 2, TypeKind.SMALLINT),
  INT4(23, 4, TypeKind.INTEGER),
  TEXT(25, -1, TypeKind.TEXT),
  FLOAT4(700, 4, TypeKind.REAL),
  FLOAT8(701, 8, TypeKind.DOUBLE),
  VARCHAR(1043, -1, TypeKind.VARCHAR),
  DATE(1082, 4, TypeKind.DATE),
  TIMESTAMP(1114, 8, TypeKind.TIMESTAMP),
  TIMESTAMPTZ(1184, 8, TypeKind.TIMESTAMPTZ),
  INTERVAL(1186, 16, TypeKind.INTERVAL),
  NUMERIC(1700, -1, TypeKind.NUMERIC),
  UNKNOWN(705, -1, TypeKind.UNKNOWN);

  private static final int UNSPECIFIED_OID = 0;

  /** PostgreSQL adds the size of its length word to every modifier. */
  private static final int MODIFIER_BIAS = 4;

  private final int oid;
  private final int size;
  private final TypeKind kind;

  WireType(int oid, int size, TypeKind kind) {
    this.oid = oid;
    this.size = size;
    this.kind = kind;
  }

  /** How a type is shown to clients. What nothing has typed is text, as in PostgreSQL. */
  public static WireType of(SqlType type) {
    for (WireType candidate : values()) {
      if (candidate.kind == type.kind() && candidate != UNKNOWN) {
        return candidate;
      }
    }
    return TEXT;
  }

  /** The type that a client declares for a parameter; unknown if it leaves that to us. */
  public static SqlType declaredBy(int oid) {
    if (oid == UNSPECIFIED_OID) {
      return SqlType.UNKNOWN;
    }
    for (WireType candidate : values()) {
      if (candidate.oid == oid) {
        return SqlType.of(candidate.kind);
      }
    }
    throw new FreshetException(
        SqlState.FEATURE_NOT_SUPPORTED,
        "parameters of the type with OID " + Integer.toUnsignedString(oid) + " are not supported");
  }

  /** The declared length, or precision and scale, as one number; -1 if there is none. */
  public static int modifierOf(SqlType type) {
    if (type.kind() == TypeKind.NUMERIC && !type.isBareNumeric()) {
      return (type.precision() << 16 | type.scale()) + MODIFIER_BIAS;
    }
    return type.kind() == TypeKind.VARCHAR && type.length() > 0
        ? type.length() + MODIFIER_BIAS
        : -1;
  }

  public int oid() {
    return oid;
  }

  /** The bytes of a binary value, or -1 if that varies. */
  public int size() {
    return size;
  }
}
