package dev.freshet.sync.spec;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills a table's partition column from a time in each record. */
public final class TimePartition {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]*)}");
  private static final Map<String, String> FORMATS =
      Map.of("yyyy", "uuuu", "mm", "MM", "dd", "dd", "hh", "HH", "mi", "mm", "ss", "ss");

  private final String column;
  private final String sourceField;
  private final DateTimeFormatter pattern;

  TimePartition(SpecObject partition) {
    partition.allowing("column", "sourceField", "pattern");
    column = partition.text("column", Identifiers::column);
    sourceField = partition.text("sourceField");
    pattern =
        partition
            .optional("pattern", TimePartition::parse)
            .orElseGet(() -> parse("{yyyy}{mm}{dd}"));
  }

  private static DateTimeFormatter parse(String text) {
    DateTimeFormatterBuilder format = new DateTimeFormatterBuilder();
    Matcher placeholder = PLACEHOLDER.matcher(text);
    boolean isPastHours = false;
    int end = 0;
    while (placeholder.find()) {
      String name = placeholder.group(1).toLowerCase(Locale.ROOT);
      if (!FORMATS.containsKey(name)) {
        throw notAPattern(text);
      }
      format.appendLiteral(text.substring(end, placeholder.start()));
      format.appendPattern(FORMATS.get(isPastHours && name.equals("mm") ? "mi" : name));
      isPastHours = name.equals("hh");
      end = placeholder.end();
    }
    if (end == 0 || placeholder.replaceAll("").matches("(?s).*[{}].*")) {
      throw notAPattern(text);
    }
    return format.appendLiteral(text.substring(end)).toFormatter(Locale.ROOT);
  }

  private static FreshetException notAPattern(String text) {
    return new FreshetException(
        SqlState.INVALID_PARAMETER_VALUE,
        "\"" + text + "\" is not a pattern: use {yyyy}, {mm}, {dd}, {hh}, {mi} and {ss}");
  }

  public String column() {
    return column;
  }

  public String sourceField() {
    return sourceField;
  }

  public String valueAt(LocalDateTime time) {
    return pattern.format(time);
  }
}
