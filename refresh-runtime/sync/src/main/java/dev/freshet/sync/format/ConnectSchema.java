package dev.freshet.sync.format;

import dev.freshet.data.type.SqlType;
import dev.freshet.sync.record.Cell;
import dev.freshet.sync.record.Encoding;
import dev.freshet.sync.record.JsonTape;
import dev.freshet.sync.record.SourceField;
import dev.freshet.sync.record.SqlText;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;

/** Reads the schemas that Kafka Connect puts beside Debezium's payloads. */
final class ConnectSchema {
  private static final String TIME = "io.debezium.time.";
  private static final String CONNECT = "org.apache.kafka.connect.data.";

  private final JsonTape json;

  ConnectSchema(JsonTape json) {
    this.json = json;
  }

  /** The fields of the rows in an envelope. */
  List<SourceField> rowFields(int envelope) {
    for (int part : json.children(json.member(envelope, "fields"))) {
      if (List.of("before", "after").contains(text(part, "field"))) {
        return fields(part);
      }
    }
    return List.of();
  }

  List<SourceField> fields(int struct) {
    Map<String, SourceField> fields = new LinkedHashMap<>();
    for (int field : json.children(json.member(struct, "fields"))) {
      String name = text(field, "field");
      if (fields.put(name, field(name, field)) != null) {
        throw RecordDecoder.malformed("the schema has the field \"" + name + "\" twice");
      }
    }
    return new ArrayList<>(fields.values());
  }

  static String variableDecimal(String struct) {
    JsonTape parts = JsonEncoding.parse(struct);
    return SqlText.decimal(
        Base64.getDecoder().decode(parts.text(parts.member(0, "value"))),
        Integer.parseInt(parts.text(parts.member(0, "scale"))));
  }

  private SourceField field(String name, int schema) {
    switch (text(schema, "name")) {
      case CONNECT + "Decimal":
        return decimal(name, json.member(schema, "parameters"));
      case "io.debezium.data.VariableScaleDecimal":
        return SourceField.declared(
            name, SourceField.ANY_NUMBER, (cell, text, wanted) -> variableDecimal(text));
      case TIME + "Date":
      case CONNECT + "Date":
        return counted(name, SqlType.DATE, SqlText::date);
      case TIME + "Time":
      case CONNECT + "Time":
        return counted(
            name, SqlType.TIME, millis -> SqlText.time(Math.multiplyExact(millis, 1000)));
      case TIME + "MicroTime":
        return counted(name, SqlType.TIME, SqlText::time);
      case TIME + "NanoTime":
        return counted(name, SqlType.TIME, nanos -> SqlText.time(SqlText.microsOfNanos(nanos)));
      case TIME + "Timestamp":
      case CONNECT + "Timestamp":
        return counted(
            name, SqlType.TIMESTAMP, millis -> SqlText.timestamp(Math.multiplyExact(millis, 1000)));
      case TIME + "MicroTimestamp":
        return counted(name, SqlType.TIMESTAMP, SqlText::timestamp);
      case TIME + "NanoTimestamp":
        return counted(
            name, SqlType.TIMESTAMP, nanos -> SqlText.timestamp(SqlText.microsOfNanos(nanos)));
      case TIME + "MicroDuration":
        return counted(name, SqlType.INTERVAL, SqlText::duration);
      case TIME + "ZonedTimestamp":
        return SourceField.declared(name, SqlType.TIMESTAMPTZ, Encoding.SQL);
      case TIME + "Interval":
        return SourceField.declared(name, SqlType.INTERVAL, Encoding.SQL);
      case "io.debezium.data.Uuid":
        return SourceField.declared(name, SqlType.UUID, Encoding.SQL);
      case "io.debezium.data.Json":
        return SourceField.declared(name, SqlType.JSONB, Encoding.SQL);
      default:
        return plain(name, schema);
    }
  }

  private SourceField plain(String name, int schema) {
    switch (text(schema, "type")) {
      case "int8":
      case "int16":
        return SourceField.declared(name, SqlType.SMALLINT, JsonEncoding.PLAIN);
      case "int32":
        return SourceField.declared(name, SqlType.INTEGER, JsonEncoding.PLAIN);
      case "int64":
        return SourceField.declared(name, SqlType.BIGINT, JsonEncoding.PLAIN);
      case "float":
      case "float32":
        return SourceField.declared(name, SqlType.REAL, Encoding.SQL);
      case "double":
      case "float64":
        return SourceField.declared(name, SqlType.DOUBLE, Encoding.SQL);
      case "boolean":
        return SourceField.declared(name, SqlType.BOOLEAN, Encoding.SQL);
      case "string":
        return SourceField.declared(name, SqlType.TEXT, Encoding.SQL);
      case "bytes":
        return SourceField.declared(
            name,
            SqlType.BYTEA,
            (cell, text, wanted) -> SqlText.bytes(Base64.getDecoder().decode(text)));
      case "array":
        SourceField element = field(name, json.member(schema, "items"));
        return element.type().isArray()
            ? SourceField.declared(name, SqlType.JSONB, Encoding.SQL)
            : SourceField.declared(
                name,
                SqlType.arrayOf(element.type()),
                (cell, text, wanted) -> JsonEncoding.arrayOf(element.encoding(), text, wanted));
      case "struct":
      case "map":
        return SourceField.declared(name, SqlType.JSONB, Encoding.SQL);
      default:
        throw RecordDecoder.malformed("the schema gives the field \"" + name + "\" no known type");
    }
  }

  /** Its values are bytes, unless the converter's decimal.format is NUMERIC. */
  private SourceField decimal(String name, int parameters) {
    String scaleText = text(parameters, "scale");
    String precisionText = text(parameters, "connect.decimal.precision");
    if (!scaleText.matches("-?\\d{1,5}")) {
      throw RecordDecoder.malformed("the schema gives the decimal \"" + name + "\" no scale");
    }
    int scale = Integer.parseInt(scaleText);
    int precision =
        precisionText.matches("\\d{1,9}") ? Integer.parseInt(precisionText) : SqlType.MAX_PRECISION;
    return SourceField.declared(
        name,
        SourceField.decimal(precision, scale),
        (cell, text, wanted) ->
            cell == Cell.NUMBER ? text : SqlText.decimal(Base64.getDecoder().decode(text), scale));
  }

  /** A column of numbers gets the count itself. */
  private static SourceField counted(String name, SqlType type, LongFunction<String> spelling) {
    return SourceField.declared(
        name,
        type,
        (cell, text, wanted) ->
            wanted.kind().isNumber() || cell.isText()
                ? text
                : spelling.apply(Long.parseLong(text)));
  }

  private String text(int object, String member) {
    return Objects.toString(json.text(json.member(object, member)), "");
  }
}
