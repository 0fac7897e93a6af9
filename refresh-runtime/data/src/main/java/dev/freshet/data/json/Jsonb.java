package dev.freshet.data.json;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;

/** The normal form of jsonb, which is the text that PostgreSQL prints. */
public final class Jsonb {
  /** Bounds what an exponent can spell out. */
  private static final int MAX_NUMBER_DIGITS = 2000;

  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";

  /** Shorter keys come first. */
  private static final Comparator<byte[]> KEY_ORDER =
      Comparator.<byte[]>comparingInt(key -> key.length).thenComparing(Arrays::compareUnsigned);

  private Jsonb() {}

  public static String normalize(JsonValue value) {
    StringBuilder text = new StringBuilder();
    write(value, text);
    return text.toString();
  }

  /** A string as JSON spells it. */
  public static String quote(String string) {
    StringBuilder text = new StringBuilder(string.length() + 2).append('"');
    for (int at = 0; at < string.length(); at++) {
      char next = string.charAt(at);
      if (next >= ' ' && next != '"' && next != '\\') {
        text.append(next);
      } else if (ESCAPED.indexOf(next) >= 0) {
        text.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(next)));
      } else {
        text.append(String.format("\\u%04x", (int) next));
      }
    }
    return text.append('"').toString();
  }

  private static void write(JsonValue value, StringBuilder text) {
    switch (value.kind()) {
      case STRING:
        text.append(quote(value.text()));
        break;
      case NUMBER:
        text.append(number(value.spelling()));
        break;
      case ARRAY:
        writeArray(value, text);
        break;
      case OBJECT:
        writeObject(value, text);
        break;
      default:
        text.append(value.spelling());
    }
  }

  private static void writeArray(JsonValue array, StringBuilder text) {
    text.append('[');
    for (int i = 0; i < array.children().size(); i++) {
      write(array.children().get(i), text.append(i == 0 ? "" : ", "));
    }
    text.append(']');
  }

  /** Of equal keys, the last stays. */
  private static void writeObject(JsonValue object, StringBuilder text) {
    Map<byte[], Integer> positions = new TreeMap<>(KEY_ORDER);
    for (int i = 0; i < object.keys().size(); i++) {
      positions.put(JsonValue.checked(object.keys().get(i)).getBytes(StandardCharsets.UTF_8), i);
    }
    text.append('{');
    String separator = "";
    for (int position : positions.values()) {
      text.append(separator).append(quote(object.keys().get(position))).append(": ");
      write(object.children().get(position), text);
      separator = ", ";
    }
    text.append('}');
  }

  /** Without an exponent, and with the places that it was given. */
  private static String number(String spelling) {
    BigDecimal value;
    try {
      value =
          spelling.length() > MAX_NUMBER_DIGITS + "-.".length() ? null : new BigDecimal(spelling);
    } catch (NumberFormatException hugeExponent) {
      value = null;
    }
    if (value == null
        || Math.max(1, (long) value.precision() - value.scale()) + Math.max(0, value.scale())
            > MAX_NUMBER_DIGITS) {
      throw new FreshetException(
          SqlState.NUMERIC_OUT_OF_RANGE,
          "a number in a jsonb has at most " + MAX_NUMBER_DIGITS + " digits");
    }
    return value.setScale(Math.max(0, value.scale())).toPlainString();
  }
}
