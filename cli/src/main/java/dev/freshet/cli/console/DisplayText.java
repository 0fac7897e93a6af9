package dev.freshet.cli.console;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Values as a terminal shows them. Control characters are spelled out, so data cannot steer it. */
final class DisplayText {
  private static final int TAB_WIDTH = 8;

  /** The main ranges of characters that take two cells: East Asian scripts and emoji. */
  private static final int[][] WIDE_RANGES = {
    {0x1100, 0x115F}, {0x2E80, 0x303E}, {0x3041, 0xA4CF}, {0xAC00, 0xD7A3}, {0xF900, 0xFAFF},
    {0xFE30, 0xFE6F}, {0xFF01, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1F64F}, {0x1F680, 0x1F6FF},
    {0x1F900, 0x1FAFF}, {0x20000, 0x3FFFD}
  };

  private DisplayText() {}

  /** At least one line; a null shows as an empty one. */
  static List<String> lines(String value) {
    return value == null
        ? List.of("")
        : Arrays.stream(value.split("\n", -1))
            .map(DisplayText::visible)
            .collect(Collectors.toList());
  }

  private static String visible(String line) {
    StringBuilder shown = new StringBuilder();
    int cells = 0;
    for (int codePoint : line.codePoints().toArray()) {
      String spelling = spell(codePoint, cells);
      shown.append(spelling);
      cells += width(spelling);
    }
    return shown.toString();
  }

  private static String spell(int codePoint, int cellsBefore) {
    if (codePoint == '\t') {
      return " ".repeat(TAB_WIDTH - cellsBefore % TAB_WIDTH);
    }
    if (codePoint == '\r') {
      return "\\r";
    }
    if (Character.isISOControl(codePoint)) {
      return String.format(codePoint < 0x80 ? "\\x%02X" : "\\u%04X", codePoint);
    }
    return Character.toString(codePoint);
  }

  /** The cells that one of the {@link #lines} takes. */
  static int width(String line) {
    return line.codePoints().map(DisplayText::width).sum();
  }

  private static int width(int codePoint) {
    int type = Character.getType(codePoint);
    if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK) {
      return 0;
    }
    for (int[] range : WIDE_RANGES) {
      if (codePoint >= range[0] && codePoint <= range[1]) {
        return 2;
      }
    }
    return 1;
  }
}
