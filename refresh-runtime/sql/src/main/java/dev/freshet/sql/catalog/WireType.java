package dev.freshet.sql.catalog;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import java.util.Locale;
import java.util.Optional;

/** The numbers by which PostgreSQL's clients know our types. */
public enum WireType {
  BOOL(16, 1000, 1, TypeKind.BOOLEAN),
  BYTEA(17, 1001, -1, TypeKind.BYTEA),
  INT8(20, 1016, 8, TypeKind.BIGINT),
  INT2(21, 1005, 2, TypeKind.SMALLINT),
  INT4(23, 1007, 4, TypeKind.INTEGER),
  TEXT(25, 1009, -1, TypeKind.TEXT),
  JSON(114, 199, -1, TypeKind.JSON),
  FLOAT4(700, 1021, 4, TypeKind.REAL),
  FLOAT8(701, 1022, 8, TypeKind.DOUBLE),
  BPCHAR(1042, 1014, -1, TypeKind.CHAR),
  VARCHAR(1043, 1015, -1, TypeKind.VARCHAR),
  DATE(1082, 1182, 4, TypeKind.DATE),
  TIME(1083, 1183, 8, TypeKind.TIME),
  TIMESTAMP(1114, 1115, 8, TypeKind.TIMESTAMP),
  TIMESTAMPTZ(1184, 1185, 8, TypeKind.TIMESTAMPTZ),
  INTERVAL(1186, 1187, 16, TypeKind.INTERVAL),
  NUMERIC(1700, 1231, -1, TypeKind.NUMERIC),
  UUID(2950, 2951, 16, TypeKind.UUID),
  JSONB(3802, 3807, -1, TypeKind.JSONB);

  private static final int UNSPECIFIED_OID = 0;
  private static final int UNKNOWN_OID = 705;

  /** PostgreSQL adds the size of its length word to every modifier. */
  private static final int MODIFIER_BIAS = 4;

  private final int oid;
  private final int arrayOid;
  private final int size;
  private final TypeKind kind;

  WireType(int oid, int arrayOid, int size, TypeKind kind) {
    this.oid = oid;
    this.arrayOid = arrayOid;
    this.size = size;
    this.kind = kind;
  }

  SqlType sqlType() {
    return SqlType.of(kind);
  }

  /** The name in pg_type. */
  String shortName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** PostgreSQL's letter for the group of types that this is in. */
  char category() {
    switch (this) {
      case BOOL:
        return 'B';
      case DATE:
      case TIME:
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return 'D';
      case INTERVAL:
        return 'T';
      default:
        return kind.isNumber() ? 'N' : kind.isString() ? 'S' : 'U';
    }
  }

  /** How a type is shown to clients. */
  public static int oidOf(SqlType type) {
    return type.isArray() ? of(type.element()).arrayOid : of(type).oid;
  }

  /** The bytes of a binary value, or -1 if that varies. */
  public static int sizeOf(SqlType type) {
    return type.isArray() ? -1 : of(type).size;
  }

  /** A bitmap is a bytea. What nothing has typed is text, as in PostgreSQL. */
  private static WireType of(SqlType type) {
    for (WireType candidate : values()) {
      if (candidate.kind == type.kind()) {
        return candidate;
      }
    }
    return type.kind() == TypeKind.ROARINGBITMAP ? BYTEA : TEXT;
  }

  /** The type that a client declares for a parameter; unknown if it leaves that to us. */
  public static SqlType declaredBy(int oid) {
    if (oid == UNSPECIFIED_OID || oid == UNKNOWN_OID) {
      return SqlType.UNKNOWN;
    }
    return withOid(oid)
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "parameters of the type with OID "
                        + Integer.toUnsignedString(oid)
                        + " are not supported"));
  }

  static Optional<SqlType> withOid(long oid) {
    for (WireType candidate : values()) {
      if (candidate.oid == oid || candidate.arrayOid == oid) {
        return Optional.of(
            candidate.oid == oid ? candidate.sqlType() : SqlType.arrayOf(candidate.sqlType()));
      }
    }
    return Optional.empty();
  }

  /** A type's name with what {@link #modifierOf} gave. */
  static String spell(SqlType type, int modifier) {
    int value = modifier - MODIFIER_BIAS;
    if (type.isArray()) {
      return spell(type.element(), modifier) + "[]";
    }
    if (value >= 0 && type.kind() == TypeKind.NUMERIC) {
      return "numeric(" + (value >> 16) + "," + (value & 0xffff) + ")";
    }
    return value >= 0 && type.kind().isString() ? type.name() + "(" + value + ")" : type.name();
  }

  /** The declared length, or precision and scale, as one number; -1 if there is none. */
  public static int modifierOf(SqlType type) {
    if (type.isArray()) {
      return modifierOf(type.element());
    }
    if (type.kind() == TypeKind.NUMERIC && !type.isBareNumeric()) {
      return (type.precision() << 16 | type.scale()) + MODIFIER_BIAS;
    }
    return type.kind().isString() && type.length() > 0 ? type.length() + MODIFIER_BIAS : -1;
  }
}
