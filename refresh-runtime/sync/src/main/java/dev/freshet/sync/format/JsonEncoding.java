package dev.freshet.sync.format;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.sync.record.Cell;
import dev.freshet.sync.record.Encoding;
import dev.freshet.sync.record.JsonTape;
import dev.freshet.sync.record.SqlText;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Values of JSON that has no schema. No unit or scale is ever guessed. */
enum JsonEncoding implements Encoding {
  PLAIN,
  /** As Debezium writes them: a date is a count of days, and bytes are in base64. */
  DEBEZIUM;

  @Override
  public boolean isSql(Cell cell, SqlType wanted) {
    TypeKind kind = wanted.kind();
    switch (cell) {
      case NUMBER:
        return !isTemporal(kind) && (this == PLAIN || kind != TypeKind.DATE);
      case ARRAY:
        return !wanted.isArray();
      case OBJECT:
        return this == PLAIN || !kind.isNumber();
      default:
        return this == PLAIN ? !kind.isJson() : kind != TypeKind.BYTEA && kind != TypeKind.NUMERIC;
    }
  }

  @Override
  public String toSql(Cell cell, String text, SqlType wanted) {
    if (isSql(cell, wanted)) {
      return text;
    }
    switch (cell) {
      case NUMBER:
        if (wanted.kind() == TypeKind.DATE) {
          return SqlText.date(Long.parseLong(text));
        }
        throw RecordDecoder.malformed(
            "no schema gives the unit of the time "
                + text
                + ": map the field with an expression, such as to_timestamp(field / 1000.0)");
      case ARRAY:
        return arrayOf(this, text, wanted);
      case OBJECT:
        return ConnectSchema.variableDecimal(text);
      case BOOLEAN:
        return text;
      default:
        return this == PLAIN ? new TextNode(text).toString() : fromDebeziumString(text, wanted);
    }
  }

  private static String fromDebeziumString(String text, SqlType wanted) {
    if (wanted.kind() == TypeKind.BYTEA) {
      return SqlText.bytes(Base64.getDecoder().decode(text));
    }
    if (!isNumber(text)) {
      throw RecordDecoder.malformed(
          "\""
              + text
              + "\" is not a number, and no schema gives a scale for its bytes:"
              + " include the schema, or set Debezium's decimal.handling.mode to string");
    }
    return text;
  }

  private static boolean isNumber(String text) {
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if ((next < '0' || next > '9') && "-+.eE".indexOf(next) < 0) {
        return false;
      }
    }
    return true;
  }

  /** SQL's text for a JSON array whose elements have an encoding. */
  static String arrayOf(Encoding elements, String text, SqlType wanted) {
    if (!wanted.isArray()) {
      return text;
    }
    JsonTape json = parse(text);
    List<String> texts = new ArrayList<>();
    for (int element : json.children(0)) {
      Cell cell = json.cell(element);
      if (cell == Cell.ARRAY && !wanted.element().kind().isJson()) {
        throw SqlType.nestedArray();
      }
      texts.add(
          cell == Cell.NULL ? null : elements.toSql(cell, json.text(element), wanted.element()));
    }
    return SqlText.array(texts);
  }

  static JsonTape parse(String text) {
    byte[] bytes = RecordDecoder.utf8(text);
    JsonTape json = new JsonTape();
    json.parse(bytes, 0, bytes.length);
    return json;
  }

  private static boolean isTemporal(TypeKind kind) {
    return kind == TypeKind.TIMESTAMP
        || kind == TypeKind.TIMESTAMPTZ
        || kind == TypeKind.TIME
        || kind == TypeKind.INTERVAL;
  }
}
