package dev.freshet.cli.console;

import dev.freshet.sql.result.Result;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Prints tables and command tags as psql does by default. It holds a result in memory. */
public final class AlignedPrinter implements ResultPrinter {
  private enum Alignment {
    LEFT,
    CENTER,
    RIGHT
  }

  private final Console console;

  public AlignedPrinter(Console console) {
    this.console = console;
  }

  @Override
  public void print(Result result, ZoneId zone) {
    if (!result.hasRows()) {
      if (!result.wentToClient()) {
        console.println(result.tag(0));
      }
      return;
    }
    print(TextTable.of(result, zone));
  }

  @Override
  public void print(TextTable table) {
    List<List<String>> rows = table.rows();
    int[] widths = new int[table.names.size()];
    widen(widths, table.names);
    rows.forEach(row -> widen(widths, row));
    List<Alignment> alignments =
        table.kinds.stream()
            .map(kind -> kind == TextTable.Kind.NUMBER ? Alignment.RIGHT : Alignment.LEFT)
            .collect(Collectors.toList());
    printRow(table.names, widths, Collections.nCopies(widths.length, Alignment.CENTER));
    console.println(
        Arrays.stream(widths)
            .mapToObj(width -> "-".repeat(width + 2))
            .collect(Collectors.joining("+")));
    rows.forEach(row -> printRow(row, widths, alignments));
    console.println(rows.size() == 1 ? "(1 row)\n" : "(" + rows.size() + " rows)\n");
  }

  private static void widen(int[] widths, List<String> row) {
    for (int i = 0; i < widths.length; i++) {
      for (String line : DisplayText.lines(row.get(i))) {
        widths[i] = Math.max(widths[i], DisplayText.width(line));
      }
    }
  }

  /** A value of several lines has a plus sign after each but its last. */
  private void printRow(List<String> row, int[] widths, List<Alignment> alignments) {
    List<List<String>> cells = row.stream().map(DisplayText::lines).collect(Collectors.toList());
    int height = cells.stream().mapToInt(List::size).max().orElse(0);
    for (int line = 0; line < height; line++) {
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        List<String> cell = cells.get(i);
        String part = line < cell.size() ? cell.get(line) : "";
        int slack = widths[i] - DisplayText.width(part);
        int indent = line < cell.size() ? indent(alignments.get(i), slack) : 0;
        boolean continues = line + 1 < cell.size();
        text.append(i == 0 ? " " : "| ").append(" ".repeat(indent)).append(part);
        if (continues || i + 1 < widths.length || alignments.get(i) == Alignment.CENTER) {
          text.append(" ".repeat(slack - indent)).append(continues ? '+' : ' ');
        }
      }
      console.println(text);
    }
  }

  private static int indent(Alignment alignment, int slack) {
    return alignment == Alignment.LEFT ? 0 : alignment == Alignment.RIGHT ? slack : slack / 2;
  }
}
