package dev.freshet.data.type;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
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
  public static final SqlType TIME = of(TypeKind.TIME);
  public static final SqlType UUID = of(TypeKind.UUID);
  public static final SqlType JSON = of(TypeKind.JSON);
  public static final SqlType JSONB = of(TypeKind.JSONB);
  public static final SqlType ROARINGBITMAP = of(TypeKind.ROARINGBITMAP);
  public static final SqlType UNKNOWN = of(TypeKind.UNKNOWN);

  private static final int MAX_CHAR_LENGTH = 10_485_760;
  private static final String ARRAY_SUFFIX = "[]";

  /** PostgreSQL's name for a char of any length. */
  private static final String UNBOUNDED_CHAR = "bpchar";

  private static final Pattern SPELLING =
      Pattern.compile("([a-z][a-z0-9 ]*?) ?(?:\\( ?(\\d{1,9}|\\*) ?(?:, ?(\\d{1,9}) ?)?\\))?");
  private static final Map<String, TypeKind> KINDS_BY_NAME = kindsByName();

  private final TypeKind kind;
  /** Declared digits or characters; 0 if there is no declared bound. */
  private final int bound;

  private final int scale;

  private final SqlType element;

  private SqlType(TypeKind kind, int bound, int scale) {
    this(kind, bound, scale, null);
  }

  private SqlType(TypeKind kind, int bound, int scale, SqlType element) {
    this.element = element;
    this.kind = kind;
    this.bound = bound;
    this.scale = scale;
  }

  /** The type as it is without modifiers. An array's comes from {@link #arrayOf}. */
  public static SqlType of(TypeKind kind) {
    if (kind == TypeKind.ARRAY) {
      throw new IllegalArgumentException("an array needs an element type");
    }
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

  public static SqlType character(int length) {
    if (length < 1 || length > MAX_CHAR_LENGTH) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "length for type char must be from 1 to " + MAX_CHAR_LENGTH);
    }
    return new SqlType(TypeKind.CHAR, length, 0);
  }

  public static SqlType arrayOf(SqlType element) {
    if (element.kind == TypeKind.ARRAY) {
      throw nestedArray();
    }
    return new SqlType(TypeKind.ARRAY, 0, 0, element.kind == TypeKind.UNKNOWN ? TEXT : element);
  }

  public static FreshetException nestedArray() {
    return new FreshetException(
        SqlState.FEATURE_NOT_SUPPORTED, "arrays of more than one dimension are not supported");
  }

  /** Reads any of PostgreSQL's spellings, such as {@code int8} or {@code DECIMAL(12, 2)}. */
  public static SqlType parse(String spelling) {
    if (spelling.endsWith(ARRAY_SUFFIX)) {
      return arrayOf(parse(spelling.substring(0, spelling.length() - ARRAY_SUFFIX.length())));
    }
    Matcher parts =
        SPELLING.matcher(spelling.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " "));
    TypeKind kind = parts.matches() ? KINDS_BY_NAME.get(parts.group(1)) : null;
    if (kind != null) {
      String first = parts.group(2);
      int second = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
      if (first == null) {
        return kind == TypeKind.CHAR && !UNBOUNDED_CHAR.equals(parts.group(1))
            ? character(1)
            : of(kind);
      }
      if (kind == TypeKind.NUMERIC) {
        return "*".equals(first) ? bareNumeric(second) : numeric(Integer.parseInt(first), second);
      }
      if (kind.isString()
          && kind != TypeKind.TEXT
          && parts.group(3) == null
          && !"*".equals(first)) {
        int length = Integer.parseInt(first);
        return kind == TypeKind.CHAR ? character(length) : varchar(length);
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
    kinds.remove(TypeKind.ARRAY.sqlName());
    kinds.put("char", TypeKind.CHAR);
    kinds.put(UNBOUNDED_CHAR, TypeKind.CHAR);
    kinds.put("time", TypeKind.TIME);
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

  /** The most characters of a varchar or char, or 0 for any number. */
  public int length() {
    return bound;
  }

  /** The type of an array's elements. Any other type gives itself. */
  public SqlType element() {
    return element == null ? this : element;
  }

  public boolean isArray() {
    return element != null;
  }

  /** The name without modifiers, as messages give it. */
  public String name() {
    return isArray() ? element.name() + ARRAY_SUFFIX : kind.sqlName();
  }

  /** Throws for json, which SQL can neither compare nor sort. */
  public void requireEquality() {
    if (element().kind == TypeKind.JSON) {
      throw new FreshetException(
          SqlState.UNDEFINED_FUNCTION,
          "could not identify an equality operator for type " + name());
    }
  }

  /** Whether equal values may be held differently, as 0 and -0, or 1 day and 24 hours, are. */
  public boolean hasEqualVariants() {
    if (isArray()) {
      return element.hasEqualVariants();
    }
    return kind.isFloat()
        || kind == TypeKind.INTERVAL
        || kind == TypeKind.JSONB
        || kind == TypeKind.CHAR && bound == 0;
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
    return kind == type.kind
        && bound == type.bound
        && scale == type.scale
        && Objects.equals(element, type.element);
  }

  @Override
  public int hashCode() {
    return isArray() ? ~element.hashCode() : (kind.ordinal() * 31 + bound) * 31 + scale;
  }

  @Override
  public String toString() {
    if (isArray()) {
      return element + ARRAY_SUFFIX;
    }
    if (kind == TypeKind.CHAR && bound == 0) {
      return UNBOUNDED_CHAR;
    }
    if (kind == TypeKind.NUMERIC && !equals(NUMERIC)) {
      return "numeric(" + (bound == 0 ? "*" : bound) + "," + scale + ")";
    }
    return bound == 0 ? kind.sqlName() : kind.sqlName() + "(" + bound + ")";
  }
}
