package dev.freshet.data.csv;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The options of COPY, checked and with their defaults filled in. */
public final class CsvOptions {
  private static final Set<String> KNOWN =
      Set.of("format", "delimiter", "quote", "escape", "null", "header", "encoding");
  private static final String RESERVED_IN_TEXT = "\\.abcdefghijklmnopqrstuvwxyz0123456789";

  static final CsvOptions CSV_WITH_HEADER = ofCopy(Map.of("format", "csv", "header", "true"));

  private final Map<String, String> given;
  private final boolean csv;
  private final boolean header;
  private final byte delimiter;
  private final byte quote;
  private final byte escape;
  private final byte[] nullText;

  private CsvOptions(Map<String, String> options) {
    given = new HashMap<>(options);
    for (String name : options.keySet()) {
      if (!KNOWN.contains(name)) {
        throw unsupported("COPY option \"" + name + "\" is not supported");
      }
    }
    String format = value("format", "text").toLowerCase(Locale.ROOT);
    csv = "csv".equals(format);
    if (!csv && !"text".equals(format)) {
      throw unsupported(
          "COPY format \"" + format + "\" is not supported: use csv, text or parquet");
    }
    if (!value("encoding", "utf8").matches("(?i)utf-?8|unicode")) {
      throw unsupported(
          "COPY encoding \"" + given.get("encoding") + "\" is not supported: use UTF8");
    }
    header = given.containsKey("header") && isTrue(given.get("header"));
    delimiter = character("delimiter", csv ? ',' : '\t');
    quote = character("quote", '"');
    escape = character("escape", (char) quote);
    nullText = value("null", csv ? "" : "\\N").getBytes(StandardCharsets.UTF_8);
    checkCombination();
  }

  /** Takes options by their lower-case names. A header without a value is true. */
  public static CsvOptions ofCopy(Map<String, String> options) {
    return new CsvOptions(options);
  }

  boolean isCsv() {
    return csv;
  }

  boolean hasHeader() {
    return header;
  }

  byte delimiter() {
    return delimiter;
  }

  byte quote() {
    return quote;
  }

  byte escape() {
    return escape;
  }

  byte[] nullText() {
    return nullText;
  }

  boolean isNullText(byte[] text, int from, int to) {
    return to - from == nullText.length && Arrays.equals(text, from, to, nullText, 0, to - from);
  }

  /** These options, and then the same with other usual delimiters if the user chose none. */
  List<CsvOptions> delimiterCandidates() {
    List<CsvOptions> candidates = new ArrayList<>(List.of(this));
    for (char other : new char[] {';', '\t', '|'}) {
      if (csv && !given.containsKey("delimiter") && other != quote && !nullTextHas(other)) {
        Map<String, String> changed = new HashMap<>(given);
        changed.put("delimiter", String.valueOf(other));
        candidates.add(new CsvOptions(changed));
      }
    }
    return candidates;
  }

  private boolean nullTextHas(int character) {
    return new String(nullText, StandardCharsets.UTF_8).indexOf(character) >= 0;
  }

  private void checkCombination() {
    if (!csv && (given.containsKey("quote") || given.containsKey("escape"))) {
      throw unsupported("COPY quote and escape are available only in CSV mode");
    }
    if (!csv && RESERVED_IN_TEXT.indexOf(delimiter) >= 0) {
      throw invalid("COPY delimiter cannot be \"" + (char) delimiter + "\"");
    }
    if (csv && delimiter == quote) {
      throw invalid("COPY delimiter and quote must be different");
    }
    if (nullTextHas('\n')
        || nullTextHas('\r')
        || nullTextHas(delimiter)
        || (csv && nullTextHas(quote))) {
      throw invalid("COPY null cannot contain a line break, the delimiter or the quote");
    }
  }

  private String value(String name, String fallback) {
    String value = given.getOrDefault(name, fallback);
    if (value == null) {
      throw invalid("COPY " + name + " requires a value");
    }
    return value;
  }

  private byte character(String name, char fallback) {
    String value = value(name, String.valueOf(fallback));
    if (value.length() != 1 || value.charAt(0) > Byte.MAX_VALUE) {
      throw unsupported("COPY " + name + " must be a single one-byte character");
    }
    if ("\n\r".contains(value)) {
      throw invalid("COPY " + name + " cannot be newline or carriage return");
    }
    return (byte) value.charAt(0);
  }

  private static boolean isTrue(String header) {
    if (header != null && !header.matches("(?i)true|on|1|false|off|0")) {
      throw invalid("COPY header must be true or false, not \"" + header + "\"");
    }
    return header == null || header.matches("(?i)true|on|1");
  }

  private static FreshetException unsupported(String message) {
    return new FreshetException(SqlState.FEATURE_NOT_SUPPORTED, message);
  }

  private static FreshetException invalid(String message) {
    return new FreshetException(SqlState.INVALID_PARAMETER_VALUE, message);
  }
}
