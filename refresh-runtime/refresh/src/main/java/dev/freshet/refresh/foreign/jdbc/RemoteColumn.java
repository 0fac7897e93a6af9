package dev.freshet.refresh.foreign.jdbc;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.refresh.foreign.source.Condition;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A column as its database describes it. */
final class RemoteColumn {
  private static final Set<Integer> INTEGERS =
      Set.of(Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT);
  private static final Set<Integer> BINARIES =
      Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);

  /** Drivers also report enums, and PostgreSQL's name, as strings. */
  private static final Pattern STRING = Pattern.compile("n?varchar2?|text|character varying");

  private final String name;
  private final int type;
  private final String typeName;
  private final int precision;
  private final int scale;

  /** Appends a value of the current row. */
  interface Copier {
    void copy(ResultSet row, int index, VectorBuilder target) throws SQLException;
  }

  private RemoteColumn(ResultSetMetaData description, int index) throws SQLException {
    name = description.getColumnName(index);
    type = description.getColumnType(index);
    typeName = description.getColumnTypeName(index).toLowerCase(Locale.ROOT);
    precision = description.getPrecision(index);
    scale = description.getScale(index);
  }

  static List<RemoteColumn> allOf(ResultSet rows) throws SQLException {
    List<RemoteColumn> columns = new ArrayList<>();
    for (int index = 1; index <= rows.getMetaData().getColumnCount(); index++) {
      columns.add(new RemoteColumn(rows.getMetaData(), index));
    }
    return columns;
  }

  String name() {
    return name;
  }

  /**
   * Whether the database finds every row that meets a comparison once it has the declared type.
   * That rules out a conversion that rounds, and an order of strings, which follows a collation.
   */
  boolean canTest(Condition comparison, SqlType declared) {
    if (comparison.values().isEmpty()) {
      return true;
    }
    boolean isInteger = INTEGERS.contains(type) && !"oid".equals(typeName);
    switch (declared.kind()) {
      case SMALLINT:
      case INTEGER:
      case BIGINT:
      case NUMERIC:
        return isInteger
            || (type == Types.NUMERIC || type == Types.DECIMAL)
                && precision > 0
                && scale >= 0
                && scale <= declared.scale();
      case TEXT:
      case VARCHAR:
        return !comparison.operator().isOrdering()
            && STRING.matcher(typeName).matches()
            && (declared.length() == 0 || precision > 0 && precision <= declared.length());
      case BOOLEAN:
        return !comparison.operator().isOrdering() && typeName.startsWith("bool");
      case DATE:
        return type == Types.DATE;
      case TIMESTAMP:
        return List.of("timestamp", "datetime").contains(typeName) && scale <= 6;
      default:
        return declared.kind() == TypeKind.TIMESTAMPTZ && "timestamptz".equals(typeName);
    }
  }

  /** PostgreSQL uses no index of integers for a comparison with a numeric. */
  static Object parameterFor(Object value) {
    if (value instanceof BigDecimal) {
      BigDecimal number = ((BigDecimal) value).stripTrailingZeros();
      if (number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE) {
        return number.longValue();
      }
    }
    return value;
  }

  /** Values travel as text, which PostgreSQL's driver hands over as the bytes that it got. */
  Copier copier(SqlType declared, boolean isPostgres) {
    TextForm form = TextForm.of(declared, ZoneOffset.UTC);
    boolean isBinary = BINARIES.contains(type) && declared.kind() == TypeKind.BYTEA;
    return (row, index, target) -> {
      byte[] value = isBinary || isPostgres ? row.getBytes(index) : utf8(row.getString(index));
      if (value == null) {
        target.appendNull();
      } else if (isBinary) {
        ((BytesBuilder) target).appendBytes(value);
      } else {
        form.parse(value, 0, value.length, target);
      }
    };
  }

  private static byte[] utf8(String text) {
    return text == null ? null : text.getBytes(StandardCharsets.UTF_8);
  }
}
