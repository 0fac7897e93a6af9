package dev.freshet.engine.expression.function.template;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A template for dates and times, as its patterns and the text between them. */
final class DateTemplate {
  /** No pattern comes after one that it begins with. */
  private static final String PATTERNS =
      "HH24|HH12|HH|MI|SSSSS|SSSS|SS|MS|US|FF[1-6]|[AP]M|[AP]\\.M\\.|Y,YYY|Y{1,4}|IDDD|ID|IW|IY{0,3}"
          + "|BC|AD|B\\.C\\.|A\\.D\\.|MONTH|MON|MM|DAY|DY|DDD|DD|D|WW|W|CC|J|Q|RM|TZH|TZM|TZ|OF|FX";

  private static final Pattern PART =
      Pattern.compile(
          "(?<prefix>FM|fm|TM|tm)?+(?<pattern>Month|Mon|Day|Dy|"
              + PATTERNS
              + "|"
              + PATTERNS.toLowerCase(Locale.ROOT)
              + ")(?<ordinal>TH|th)?|\"(?<quoted>(?:[^\"\\\\]++|\\\\.)*+)\"?|FM|fm|TM|tm|\\\\?(?<quote>\")|(?<other>.)",
          Pattern.DOTALL);

  private final List<Part> parts = new ArrayList<>();

  DateTemplate(String template) {
    Matcher match = PART.matcher(template);
    while (match.find()) {
      parts.add(new Part(match));
    }
  }

  List<Part> parts() {
    return parts;
  }

  /** A pattern, or else text that stands for itself. */
  static final class Part {
    /** In upper case; empty for text. */
    final String pattern;

    /** The text, or the pattern in the letter case in which it was written. */
    final String spelling;

    final boolean padded;

    /** {@code TH}, {@code th} or nothing. */
    final String ordinal;

    private Part(Matcher match) {
      String written = Objects.requireNonNullElse(match.group("pattern"), "");
      String quoted = match.group("quoted");
      pattern = written.toUpperCase(Locale.ROOT);
      spelling =
          quoted != null
              ? quoted.replaceAll("\\\\(.)", "$1")
              : Stream.of(match.group("quote"), match.group("other"), written)
                  .filter(Objects::nonNull)
                  .findFirst()
                  .orElseThrow();
      String prefix = Objects.requireNonNullElse(match.group("prefix"), "");
      padded = prefix.isEmpty() || "tm".equalsIgnoreCase(prefix) && !pattern.matches("MON.*|DA?Y");
      ordinal = Objects.requireNonNullElse(match.group("ordinal"), "");
    }
  }
}
