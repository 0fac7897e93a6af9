package dev.freshet.data.json;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.nio.CharBuffer;
import java.util.List;

/** A JSON value, which remembers how it was spelled. */
public final class JsonValue {
  /** In the order in which jsonb sorts them. */
  public enum Kind {
    NULL,
    STRING,
    NUMBER,
    BOOLEAN,
    ARRAY,
    OBJECT
  }

  private final Kind kind;
  private final CharBuffer spelling;
  private final String string;
  private final List<String> keys;
  private final List<JsonValue> children;

  JsonValue(
      Kind kind, CharBuffer spelling, String string, List<String> keys, List<JsonValue> children) {
    this.kind = kind;
    this.spelling = spelling;
    this.string = string;
    this.keys = keys;
    this.children = children;
  }

  public Kind kind() {
    return kind;
  }

  public boolean isScalar() {
    return kind != Kind.ARRAY && kind != Kind.OBJECT;
  }

  /** The value as its document has it. */
  public String spelling() {
    return spelling.toString();
  }

  /** The value as SQL's text: a string without its quotes, and null for JSON's null. */
  public String text() {
    if (kind == Kind.STRING) {
      return checked(string);
    }
    return kind == Kind.NULL ? null : spelling();
  }

  /** An object's keys, in the order of its {@link #children}. Those of a json may repeat. */
  public List<String> keys() {
    return keys;
  }

  /** An array's elements, or an object's values. */
  public List<JsonValue> children() {
    return children;
  }

  /** The last value with this key, or null if there is none. */
  public JsonValue member(String key) {
    int index = keys.lastIndexOf(key);
    return index < 0 ? null : children.get(index);
  }

  /** An array's element, counted from 0 or back from -1, or null if there is none. */
  public JsonValue element(long index) {
    long position = index < 0 ? index + children.size() : index;
    return kind == Kind.ARRAY && position >= 0 && position < children.size()
        ? children.get((int) position)
        : null;
  }

  /** Throws if escapes have spelled what no SQL text can hold. */
  public static String checked(String string) {
    int at = 0;
    while (at < string.length()) {
      int character = string.codePointAt(at);
      if (character == 0) {
        throw new FreshetException(
            SqlState.UNTRANSLATABLE_CHARACTER,
            "unsupported Unicode escape sequence: \\u0000 cannot be converted to text");
      }
      if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
        throw JsonReader.invalid("a Unicode surrogate lacks its other half");
      }
      at += Character.charCount(character);
    }
    return string;
  }
}
