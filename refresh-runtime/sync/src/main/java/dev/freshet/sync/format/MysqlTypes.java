package dev.freshet.sync.format;

import dev.freshet.data.type.SqlType;
import dev.freshet.sync.record.SourceField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types that hold every value of MySQL's. */
public final class MysqlTypes {
  private static final Pattern SPELLING =
      Pattern.compile("(?s)([a-z]*)[^(]*(?:\\( *(\\d{1,9}) *(?:, *(\\d{1,9}) *)?\\))?.*");

  private MysqlTypes() {}

  /** Reads a spelling such as {@code decimal(12,2) unsigned}. What is not known becomes text. */
  public static SqlType parse(String spelling) {
    String lower = spelling.toLowerCase(Locale.ROOT);
    Matcher parts = SPELLING.matcher(lower);
    if (!parts.matches()) {
      return SqlType.TEXT;
    }
    boolean unsigned = lower.contains("unsigned") || lower.contains("zerofill");
    switch (parts.group(1)) {
      case "tinyint":
      case "bool":
      case "boolean":
      case "year":
        return SqlType.SMALLINT;
      case "smallint":
        return unsigned ? SqlType.INTEGER : SqlType.SMALLINT;
      case "mediumint":
        return SqlType.INTEGER;
      case "int":
      case "integer":
        return unsigned ? SqlType.BIGINT : SqlType.INTEGER;
      case "bigint":
        return unsigned ? SqlType.numeric(20, 0) : SqlType.BIGINT;
      case "serial":
        return SqlType.numeric(20, 0);
      case "bit":
        return number(parts.group(2)) <= 1 ? SqlType.BOOLEAN : SqlType.numeric(20, 0);
      case "decimal":
      case "numeric":
      case "dec":
      case "fixed":
        return SourceField.decimal(number(parts.group(2)), number(parts.group(3)));
      case "float":
        return SqlType.REAL;
      case "double":
      case "real":
        return SqlType.DOUBLE;
      case "date":
        return SqlType.DATE;
      case "time":
        // It goes from -838 to 838 hours.
        return SqlType.INTERVAL;
      case "datetime":
        return SqlType.TIMESTAMP;
      case "timestamp":
        return SqlType.TIMESTAMPTZ;
      case "json":
        return SqlType.JSONB;
      case "uuid":
        return SqlType.UUID;
      default:
        return parts.group(1).matches(".*(blob|binary|geometry|point|linestring|polygon).*")
            ? SqlType.BYTEA
            : SqlType.TEXT;
    }
  }

  private static int number(String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
