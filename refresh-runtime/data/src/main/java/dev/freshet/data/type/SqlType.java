package dev.freshet.data.type;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A type with its modifiers. {@link #toString} and {@link #parse} are inverses, and are stored. */
public final class SqlType {
  public static final int MAX_PRECISION = 38;

  /** The places kept by a numeric that declares none. */
  public static final int BARE_NUMERIC_SCALE = 10;

  /** The least places that division and AVG keep. */
  public static final int QUOTIENT_SCALE = 16;

  public static final SqlType BOOLEAN = of(TypeKind.BOOLEAN);
  public static final SqlType SMALLINT = of(TypeKind.SMALLINT);
  public static final SqlType INTEGER = of(TypeKind.INTEGER);
  public static final SqlType BIGINT = of(TypeKind.BIGINT);
  public static final SqlType REAL = of(TypeKind.REAL);
  public static final SqlType DOUBLE = of(TypeKind.DOUBLE);
  public static final SqlType NUMERIC = bareNumeric(BARE_NUMERIC_SCALE);
  public static final SqlType TEXT = of(TypeKind.TEXT);
  public static final SqlType VARCHAR = of(TypeKind.VARCHAR);
  public static final SqlType BYTEA = of(TypeKind.BYTEA);
  public static final SqlType DATE = of(TypeKind.DATE);
  public static final SqlType TIMESTAMP = of(TypeKind.TIMESTAMP);
  public static final SqlType TIMESTAMPTZ = of(TypeKind.TIMESTAMPTZ);
  public static final SqlType INTERVAL = of(TypeKind.INTERVAL);
  public static final SqlType UNKNOWN = of(TypeKind.UNKNOWN);

  private static final Pattern SPELLING =
      Pattern.compile("([a-z][a-z0-9 ]*?) ?(?:\\( ?(\\d{1,9}|\\*) ?(?:, ?(\\d{1,9}) ?)?\\))?");
  private static final Map<String, TypeKind> KINDS_BY_NAME = kindsByName();

  private final TypeKind kind;
  /** Declared digits or characters; 0 if there is no declared bound. */
  private final int bound;

  private final int scale;

  private SqlType(TypeKind kind, int bound, int scale) {
    this.kind = kind;
    this.bound = bound;
    this.scale = scale;
  }

  /** The type as it is without modifiers. */
  public static SqlType of(TypeKind kind) {
    return new SqlType(kind, 0, kind == TypeKind.NUMERIC ? BARE_NUMERIC_SCALE : 0);
  }

  public static SqlType numeric(int precision, int scale) {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          String.format(
              "numeric(%d,%d) is not supported: the precision must be from 1 to %d,"
                  + " and the scale from 0 to the precision",
              precision, scale, MAX_PRECISION));
    }
    return new SqlType(TypeKind.NUMERIC, precision, scale);
  }

  /** A numeric that keeps {@code scale} places, and is shown without trailing zeros. */
  public static SqlType bareNumeric(int scale) {
    return new SqlType(TypeKind.NUMERIC, 0, numeric(MAX_PRECISION, scale).scale);
  }

  public static SqlType varchar(int length) {
    if (length < 1) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE, "length for type varchar must be at least 1");
    }
    return new SqlType(TypeKind.VARCHAR, length, 0);
  }

  /** Reads any of PostgreSQL's spellings, such as {@code int8} or {@code DECIMAL(12, 2)}. */
  public static SqlType parse(String spelling) {
    Matcher parts =
        SPELLING.matcher(spelling.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " "));
    TypeKind kind = parts.matches() ? KINDS_BY_NAME.get(parts.group(1)) : null;
    if (kind != null) {
      String first = parts.group(2);
      int second = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
      if (first == null) {
        return of(kind);
      }
      if (kind == TypeKind.NUMERIC) {
        return "*".equals(first) ? bareNumeric(second) : numeric(Integer.parseInt(first), second);
      }
      if (kind == TypeKind.VARCHAR && parts.group(3) == null && !"*".equals(first)) {
        return varchar(Integer.parseInt(first));
      }
    }
    throw new FreshetException(
        SqlState.UNDEFINED_OBJECT, "type \"" + spelling + "\" is not supported");
  }

  private static Map<String, TypeKind> kindsByName() {
    Map<String, TypeKind> kinds = new HashMap<>();
    for (TypeKind kind : TypeKind.values()) {
      kinds.put(kind.sqlName(), kind);
    }
    kinds.put("bool", TypeKind.BOOLEAN);
    kinds.put("int2", TypeKind.SMALLINT);
    kinds.put("int", TypeKind.INTEGER);
    kinds.put("int4", TypeKind.INTEGER);
    kinds.put("int8", TypeKind.BIGINT);
    kinds.put("float4", TypeKind.REAL);
    kinds.put("float", TypeKind.DOUBLE);
    kinds.put("float8", TypeKind.DOUBLE);
    kinds.put("double", TypeKind.DOUBLE);
    kinds.put("decimal", TypeKind.NUMERIC);
    kinds.put("varchar", TypeKind.VARCHAR);
    kinds.put("timestamp", TypeKind.TIMESTAMP);
    kinds.put("timestamptz", TypeKind.TIMESTAMPTZ);
    return kinds;
  }

  public TypeKind kind() {
    return kind;
  }

  /** The most digits of a numeric. */
  public int precision() {
    return bound == 0 ? MAX_PRECISION : bound;
  }

  /** The places of a numeric; 0 for every other type. */
  public int scale() {
    return scale;
  }

  /** The most characters of a varchar, or 0 for any number. */
  public int length() {
    return bound;
  }

  public boolean isBareNumeric() {
    return kind == TypeKind.NUMERIC && bound == 0;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof SqlType)) {
      return false;
    }
    SqlType type = (SqlType) other;
    return kind == type.kind && bound == type.bound && scale == type.scale;
  }

  @Override
  public int hashCode() {
    return (kind.ordinal() * 31 + bound) * 31 + scale;
  }

  @Override
  public String toString() {
    if (kind == TypeKind.NUMERIC && !equals(NUMERIC)) {
      return "numeric(" + (bound == 0 ? "*" : bound) + "," + scale + ")";
    }
    return bound == 0 ? kind.sqlName() : kind.sqlName() + "(" + bound + ")";
  }
}
