package dev.freshet.engine.expression.function.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.Utf8;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;

/** Functions that make new text from old. */
public final class TextFunctions {
  private TextFunctions() {}

  public static RowFunction find(Call call) {
    switch (call.name()) {
      case "lower":
        return (in, out) -> out.bytes(Ascii.lower(in.bytes(0)));
      case "upper":
        return (in, out) -> out.bytes(Ascii.upper(in.bytes(0)));
      case "initcap":
        return (in, out) -> out.bytes(Ascii.capitalize(in.bytes(0)));
      case "reverse":
        return (in, out) -> out.string(new StringBuilder(in.string(0)).reverse().toString());
      case "replace":
        return (in, out) -> out.string(replace(in.string(0), in.string(1), in.string(2)));
      case "translate":
        return (in, out) -> out.string(translate(in.string(0), in.string(1), in.string(2)));
      case "repeat":
        return TextFunctions::repeat;
      case "lpad":
        return (in, out) -> out.string(padding(in) + cut(in.string(0), in.whole(1)));
      case "rpad":
        return (in, out) -> out.string(cut(in.string(0), in.whole(1)) + padding(in));
      case "ascii":
        return (in, out) -> out.whole(in.length(0) == 0 ? 0 : in.string(0).codePointAt(0));
      case "chr":
        return (in, out) -> out.string(character((int) in.whole(0)));
      case "quote_literal":
        return (in, out) -> out.string(quote(in.string(0)));
      default:
        return null;
    }
  }

  static String quote(String text) {
    String quoted = "'" + text.replace("'", "''") + "'";
    return text.contains("\\") ? "E" + quoted.replace("\\", "\\\\") : quoted;
  }

  private static String replace(String text, String old, String replacement) {
    if (old.isEmpty()) {
      return text;
    }
    long growth = 0;
    for (int at = text.indexOf(old); at >= 0; at = text.indexOf(old, at + old.length())) {
      growth += replacement.length() - old.length();
    }
    Result.checkLength(text.length() + growth);
    return text.replace(old, replacement);
  }

  private static String translate(String text, String from, String to) {
    int[] replacements = to.codePoints().toArray();
    StringBuilder result = new StringBuilder();
    for (int character : text.codePoints().toArray()) {
      int found = from.indexOf(character);
      int index = found < 0 ? -1 : from.codePointCount(0, found);
      if (index < replacements.length) {
        result.appendCodePoint(index < 0 ? character : replacements[index]);
      }
    }
    return result.toString();
  }

  private static void repeat(Arguments in, Result out) {
    long times = Math.max(0, in.whole(1));
    Result.checkLength(times * in.length(0));
    out.string(in.string(0).repeat((int) times));
  }

  private static String padding(Arguments in) {
    String fill = in.stringOr(2, " ");
    long missing = in.whole(1) - Utf8.length(in.data(0), in.start(0), in.end(0));
    if (fill.isEmpty() || missing <= 0) {
      return "";
    }
    Result.checkLength(missing);
    return cut(fill.repeat((int) missing / fill.codePointCount(0, fill.length()) + 1), missing);
  }

  private static String cut(String text, long characters) {
    int kept = (int) Math.max(0, Math.min(characters, text.codePointCount(0, text.length())));
    return text.substring(0, text.offsetByCodePoints(0, kept));
  }

  private static String character(int code) {
    if (code < 0) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE, "character number must be positive");
    }
    if (code == 0
        || code > Character.MAX_CODE_POINT
        || Character.getType(code) == Character.SURROGATE) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED, "requested character not valid for encoding: " + code);
    }
    return Character.toString(code);
  }
}
