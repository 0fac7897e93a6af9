package dev.freshet.sql.parser;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces the escapes of {@code E''} and {@code U&''} strings. */
final class Escapes {
  private static final Pattern BACKSLASH =
      Pattern.compile(
          "((?:\\\\(?:[0-7]{1,3}+|x\\p{XDigit}{1,2}+))++)|\\\\(?:u(\\p{XDigit}{4})|U(\\p{XDigit}{8})|(.))",
          Pattern.DOTALL);
  private static final Pattern UNICODE =
      Pattern.compile("\\\\(?:(\\p{XDigit}{4})|\\+(\\p{XDigit}{6})|(\\\\))?");

  private Escapes() {}

  static String backslash(String text) {
    return replace(
        BACKSLASH.matcher(text),
        escape -> {
          if (escape.group(1) != null) {
            return bytes(escape.group(1));
          }
          String letter = escape.group(4);
          if (letter == null || "uU".contains(letter)) {
            return codePoint(escape.group(2) != null ? escape.group(2) : escape.group(3));
          }
          int control = "bfnrt".indexOf(letter);
          return control < 0 ? letter : "\b\f\n\r\t".substring(control, control + 1);
        });
  }

  static String unicode(String text) {
    return replace(
        UNICODE.matcher(text),
        escape ->
            escape.group(3) != null
                ? "\\"
                : codePoint(escape.group(1) != null ? escape.group(1) : escape.group(2)));
  }

  private static String replace(Matcher matcher, Function<Matcher, String> replacement) {
    String text = matcher.replaceAll(match -> Matcher.quoteReplacement(replacement.apply(matcher)));
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw new FreshetException(SqlState.SYNTAX_ERROR, "invalid Unicode surrogate pair");
    }
    return text;
  }

  private static String codePoint(String hexDigits) {
    if (hexDigits == null || Long.parseLong(hexDigits, 16) > Character.MAX_CODE_POINT) {
      throw new FreshetException(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid Unicode escape");
    }
    return Character.toString(Integer.parseInt(hexDigits, 16));
  }

  /** A run of octal and hexadecimal escapes, which together must be UTF-8. */
  private static String bytes(String escapes) {
    ByteBuffer bytes = ByteBuffer.allocate(escapes.length());
    for (String digits : escapes.substring(1).split("\\\\")) {
      bytes.put(
          (byte)
              (digits.startsWith("x")
                  ? Integer.parseInt(digits.substring(1), 16)
                  : Integer.parseInt(digits, 8)));
    }
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(bytes.flip()).toString();
    } catch (CharacterCodingException e) {
      throw new FreshetException(
          SqlState.INVALID_ENCODING, "invalid byte sequence for encoding \"UTF8\"", e);
    }
  }
}
