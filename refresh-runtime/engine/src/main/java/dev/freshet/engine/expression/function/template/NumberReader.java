package dev.freshet.engine.expression.function.template;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.math.BigDecimal;
import java.util.List;

/**
 * Reads one number by a template, as loosely as PostgreSQL does: a digit's place takes any one
 * character, and a separator that is missing is passed over.
 */
final class NumberReader {
  private final List<String> parts;
  private final int maxWholeDigits;
  private final int maxPlaces;
  private final String text;
  private final StringBuilder digits = new StringBuilder();
  private int at;
  private int places;
  private boolean afterPoint;
  private char sign = ' ';

  NumberReader(NumberTemplate template, String text) {
    parts = template.parts();
    maxWholeDigits = template.wholeDigits();
    maxPlaces = template.places();
    this.text = text;
  }

  BigDecimal read() {
    for (int i = 0; i < parts.size() && at < text.length(); i++) {
      take(parts.get(i));
    }
    if (digitCount() == 0) {
      throw new FreshetException(
          SqlState.INVALID_TEXT_REPRESENTATION,
          "invalid input syntax for type numeric: \"" + text + "\"");
    }
    BigDecimal magnitude = new BigDecimal(digits.toString());
    if (magnitude.compareTo(BigDecimal.TEN.pow(maxWholeDigits)) >= 0) {
      throw new FreshetException(
          SqlState.NUMERIC_OUT_OF_RANGE, "\"" + text + "\" has more digits than the template");
    }
    return sign == '-' ? magnitude.negate() : magnitude;
  }

  private void take(String part) {
    switch (part) {
      case "9":
      case ".":
        takeDigitOrPoint(part);
        at++;
        break;
      case ",":
      case "G":
        at += next() == ',' ? 1 : 0;
        break;
      case "MI":
      case "SG":
        if (!takeSign("MI".equals(part) ? "-" : "-+")) {
          skipSymbol();
        }
        break;
      case "L":
        skipSymbol();
        break;
      case "S":
      case "PR":
        break;
      default:
        at += part.length() - 1;
    }
  }

  private void takeDigitOrPoint(String part) {
    at += next() == ' ' ? 1 : 0;
    if (sign == ' ' && "9".equals(part) && digitCount() == 0) {
      takeSign(parts.contains("PR") ? "-+<" : "-+");
    }
    if (isDigit(next()) && !(afterPoint && places == maxPlaces)) {
      places += afterPoint ? 1 : 0;
    } else if (next() == '.' && maxPlaces > 0 && !afterPoint) {
      afterPoint = true;
    } else {
      if (!parts.contains("S") && (parts.contains("MI") || parts.contains("SG"))) {
        noteTrailingSign(at);
      }
      return;
    }
    digits.append(next());
    if (parts.contains("S")) {
      at += noteTrailingSign(at + 1) ? 1 : 0;
    }
  }

  private boolean takeSign(String signs) {
    if (signs.indexOf(next()) < 0) {
      return false;
    }
    sign = text.charAt(at++) == '+' ? '+' : '-';
    return true;
  }

  private boolean noteTrailingSign(int position) {
    boolean found =
        sign == ' '
            && digitCount() > 0
            && (text.startsWith("-", position) || text.startsWith("+", position));
    sign = found ? text.charAt(position) : sign;
    return found;
  }

  private void skipSymbol() {
    at += isDigit(next()) || ".,+-".indexOf(next()) >= 0 ? 0 : 1;
  }

  private int digitCount() {
    return digits.length() - (afterPoint ? 1 : 0);
  }

  private char next() {
    return at < text.length() ? text.charAt(at) : '\0';
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }
}
