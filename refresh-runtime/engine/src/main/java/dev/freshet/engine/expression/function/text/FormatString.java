package dev.freshet.engine.expression.function.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.kernel.Result;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The function {@code format}, with {@code %s} and {@code %L}, positions and widths. */
final class FormatString {
  private static final Pattern SPECIFIER =
      Pattern.compile(
          "%(?:(?<position>\\d{1,9})\\$)?(?<left>-?)(?<width>\\d{1,9})?(?<type>.?)",
          Pattern.DOTALL);

  private FormatString() {}

  static String apply(String format, List<String> values) {
    StringBuilder result = new StringBuilder();
    Matcher specifier = SPECIFIER.matcher(format);
    int position = 0;
    while (specifier.find()) {
      specifier.appendReplacement(result, "");
      if ("%%".equals(specifier.group())) {
        result.append('%');
        continue;
      }
      String named = specifier.group("position");
      position = named == null ? position + 1 : Integer.parseInt(named);
      if (position < 1 || position > values.size()) {
        throw new FreshetException(
            SqlState.INVALID_PARAMETER_VALUE, "too few arguments for format()");
      }
      String text = convert(specifier.group("type"), values.get(position - 1));
      int width = specifier.group("width") == null ? 0 : Integer.parseInt(specifier.group("width"));
      Result.checkLength((long) result.length() + Math.max(width, text.length()));
      String padding = " ".repeat(Math.max(0, width - text.codePointCount(0, text.length())));
      result.append(specifier.group("left").isEmpty() ? padding + text : text + padding);
    }
    return specifier.appendTail(result).toString();
  }

  private static String convert(String type, String value) {
    switch (type) {
      case "s":
        return value == null ? "" : value;
      case "L":
        return value == null ? "NULL" : TextFunctions.quote(value);
      case "I":
      case "*":
        throw new FreshetException(
            SqlState.FEATURE_NOT_SUPPORTED, "format() does not support %" + type);
      default:
        throw new FreshetException(
            SqlState.INVALID_PARAMETER_VALUE,
            "unrecognized format() type specifier \"" + type + "\"");
    }
  }
}
