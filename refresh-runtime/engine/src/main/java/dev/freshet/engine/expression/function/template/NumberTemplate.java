package dev.freshet.engine.expression.function.template;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.function.number.Floats;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes numbers by a template of digits, a point, separators, a sign and other text. */
final class NumberTemplate {
  private static final Pattern PART =
      Pattern.compile(
          "FM|MI|SG|PL|PR|EEEE|RN|TH|SP|\"[^\"]*+\"?|.", Pattern.DOTALL | Pattern.CASE_INSENSITIVE);
  private static final Set<String> UNSUPPORTED =
      Set.of("EEEE", "RN", "TH", "SP", "V", "B", "C", "PL");

  /** Stands for a place of the template that a float has no digit for, and that takes no room. */
  private static final char ABSENT = '_';

  /** Patterns in upper case, and text after a double quote. */
  private final List<String> parts = new ArrayList<>();

  private boolean padded = true;
  private boolean hasPoint;
  private int wholeDigits;
  private int places;

  /** The digits before the point, and after it, that are written even if they are zeros. */
  private int minWholeDigits;

  private int minPlaces;

  NumberTemplate(String template) {
    Matcher match = PART.matcher(template);
    while (match.find()) {
      String pattern = match.group().toUpperCase(Locale.ROOT);
      if (UNSUPPORTED.contains(pattern)) {
        throw TemplateFunctions.unsupported(match.group(), "to_char");
      }
      if ("9".equals(pattern) || "0".equals(pattern)) {
        addDigit(pattern.charAt(0));
      } else if (".".equals(pattern) || "D".equals(pattern)) {
        if (hasPoint) {
          throw new FreshetException(SqlState.SYNTAX_ERROR, "multiple decimal points");
        }
        hasPoint = true;
        parts.add(".");
      } else if ("FM".equals(pattern)) {
        padded = false;
      } else {
        parts.add(
            pattern.matches("[,GSL]|MI|SG|PR") ? pattern : '"' + match.group().replace("\"", ""));
      }
    }
    checkSigns();
    if (hasPoint && places == 0) {
      throw TemplateFunctions.unsupported(".", "to_char unless a digit follows it");
    }
  }

  List<String> parts() {
    return parts;
  }

  int wholeDigits() {
    return wholeDigits;
  }

  int places() {
    return places;
  }

  private void checkSigns() {
    int sign = parts.indexOf("S");
    if (sign >= 0 && Stream.of("MI", "SG", "PR").anyMatch(parts::contains)) {
      throw new FreshetException(SqlState.SYNTAX_ERROR, "cannot use \"S\" with another sign");
    }
    if (sign > parts.indexOf("9") && sign < parts.lastIndexOf("9")) {
      throw TemplateFunctions.unsupported("S", "the middle of a number");
    }
  }

  private void addDigit(char pattern) {
    parts.add("9");
    if (hasPoint) {
      places++;
      minPlaces = pattern == '0' ? places : minPlaces;
    } else {
      wholeDigits++;
      minWholeDigits += pattern == '0' || minWholeDigits > 0 ? 1 : 0;
    }
  }

  String write(double value, TypeKind kind) {
    if (!Double.isFinite(value)) {
      throw new FreshetException(SqlState.FEATURE_NOT_SUPPORTED, "to_char cannot write " + value);
    }
    BigDecimal exact = new BigDecimal(value);
    int written = exact.abs().setScale(0, RoundingMode.HALF_EVEN).precision();
    int meaningful = Math.max(0, Floats.reliableDigits(kind) - written);
    return write(
        exact.setScale(Math.min(places, meaningful), RoundingMode.HALF_EVEN), Math.signum(value));
  }

  String write(BigDecimal value) {
    BigDecimal rounded = value.setScale(places, RoundingMode.HALF_UP);
    return write(rounded, rounded.signum());
  }

  private String write(BigDecimal value, double signum) {
    boolean negative = signum < 0;
    String digits = digits(value.abs());
    int lastDigit = Math.max(parts.lastIndexOf("9"), parts.lastIndexOf("."));
    boolean signTrails = parts.indexOf("S") > lastDigit;
    StringBuilder text = new StringBuilder();
    boolean begun = false;
    int next = 0;
    for (int i = 0; i < parts.size(); i++) {
      String part = parts.get(i);
      if (!"9".equals(part) && !".".equals(part)) {
        text.append(
            ",".equals(part) || "G".equals(part) ? (begun ? "," : blank()) : other(part, signum));
        continue;
      }
      char digit = digits.charAt(next++);
      if (digit == ' ') {
        text.append(blank());
      } else if (digit != ABSENT) {
        text.append(begun || signTrails ? "" : leadingSign(signum)).append(digit);
        begun = true;
      }
      text.append(signTrails && i == lastDigit ? (negative ? "-" : "+") : "");
    }
    return text.toString();
  }

  /** A character for each digit and the point, with a space for a digit that is left out. */
  private String digits(BigDecimal size) {
    String[] halves = (size.toPlainString() + ".").split("\\.", -1);
    String whole = halves[0];
    String fraction = halves[1];
    if (!padded) {
      fraction =
          fraction.substring(
              0,
              Math.max(Math.min(minPlaces, size.scale()), fraction.replaceAll("0+$", "").length()));
    }
    if ("0".equals(whole) && wholeDigits > 0 && !fraction.isEmpty()) {
      whole = "";
    }
    String point = !hasPoint ? "" : size.scale() == 0 ? String.valueOf(ABSENT) : ".";
    String absent = String.valueOf(ABSENT).repeat(places - size.scale());
    if (whole.length() > wholeDigits) {
      return "#".repeat(wholeDigits)
          + point.replace(ABSENT, '.')
          + "#".repeat(size.scale())
          + absent;
    }
    whole = "0".repeat(Math.max(0, minWholeDigits - whole.length())) + whole;
    return " ".repeat(wholeDigits - whole.length())
        + whole
        + point
        + fraction
        + " ".repeat(size.scale() - fraction.length())
        + absent;
  }

  private String leadingSign(double signum) {
    if (parts.contains("MI") || parts.contains("SG")) {
      return "";
    }
    if (signum < 0) {
      return parts.contains("PR") ? "<" : "-";
    }
    return parts.contains("S") ? "+" : blank();
  }

  private String other(String part, double signum) {
    switch (part) {
      case "MI":
        return signum < 0 ? "-" : blank();
      case "SG":
        return signum < 0 ? "-" : "+";
      case "PR":
        return signum < 0 ? ">" : blank();
      case "L":
        return " ";
      default:
        return part.substring(1);
    }
  }

  private String blank() {
    return padded ? " " : "";
  }
}
