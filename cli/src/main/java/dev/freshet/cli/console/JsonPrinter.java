package dev.freshet.cli.console;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.freshet.sql.result.Result;
import java.time.ZoneId;
import java.util.List;

/** Prints each result as an array with an object for each row. It holds a result in memory. */
public final class JsonPrinter implements ResultPrinter {
  private final Console console;

  public JsonPrinter(Console console) {
    this.console = console;
  }

  @Override
  public void print(Result result, ZoneId zone) {
    if (result.hasRows()) {
      print(TextTable.of(result, zone));
    }
  }

  @Override
  public void print(TextTable table) {
    console.println(toJson(table).toPrettyString());
  }

  public static ArrayNode toJson(TextTable table) {
    ArrayNode rows = JsonNodeFactory.instance.arrayNode();
    for (List<String> row : table.rows()) {
      ObjectNode object = rows.addObject();
      for (int i = 0; i < row.size(); i++) {
        // Of columns with one name, the later ones get their position too.
        String name = table.names.get(i) + (object.has(table.names.get(i)) ? "_" + (i + 1) : "");
        put(object, name, table.kinds.get(i), row.get(i));
      }
    }
    return rows;
  }

  /** JSON has no NaN or Infinity, so those stay text. */
  private static void put(ObjectNode object, String name, TextTable.Kind kind, String value) {
    if (value != null && kind == TextTable.Kind.BOOLEAN) {
      object.put(name, value.equals("t"));
    } else if (value != null
        && kind == TextTable.Kind.NUMBER
        && Character.isDigit(value.charAt(value.length() - 1))) {
      object.putRawValue(name, new RawValue(value));
    } else {
      object.put(name, value);
    }
  }
}
