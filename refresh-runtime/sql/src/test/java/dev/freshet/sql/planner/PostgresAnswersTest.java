package dev.freshet.sql.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.error.FreshetException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares with answers recorded from PostgreSQL 15. In the files, a line that starts with "+" sets
 * up tables; one with "?" is a query whose rows may come in any order; and one with "!" a query
 * whose order counts. Below a query are its column names and rows, or its error.
 */
class PostgresAnswersTest {
  /** Quotients have a fixed scale in Freshet and a varying one in PostgreSQL. */
  private static final int COMPARED_PLACES = 9;

  private static final Pattern DECIMAL = Pattern.compile("\\d+\\.\\d+");

  @TempDir static Path scratch;

  @TestFactory
  Stream<DynamicTest> answersAsPostgresDoes() throws IOException {
    MemoryTables tables = new MemoryTables(scratch);
    List<DynamicTest> tests = new ArrayList<>();
    for (String file :
        List.of("tables", "queries", "subqueries", "windows", "groups", "sets", "errors")) {
      tests.addAll(tests(tables, resource(file + ".answers")));
    }
    return tests.stream();
  }

  static String resource(String name) throws IOException {
    try (InputStream stream = PostgresAnswersTest.class.getResourceAsStream(name)) {
      return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  static List<DynamicTest> tests(MemoryTables tables, String file) {
    List<DynamicTest> tests = new ArrayList<>();
    for (String entry : file.split("\n(?=[+?!] )")) {
      List<String> lines = entry.lines().collect(Collectors.toList());
      String sql = lines.get(0).substring(2);
      if (entry.startsWith("+")) {
        tables.load(sql);
      } else {
        List<String> expected = lines.subList(1, lines.size());
        tests.add(
            DynamicTest.dynamicTest(
                sql,
                () ->
                    assertThat(comparable(entry, answer(tables, sql)))
                        .as(sql)
                        .isEqualTo(comparable(entry, expected))));
      }
    }
    return tests;
  }

  private static List<String> answer(MemoryTables tables, String sql) {
    try {
      PlannedQuery query = tables.plan(sql, Parameters.none());
      List<String> lines = new ArrayList<>(List.of(String.join("|", query.columnNames())));
      lines.addAll(tables.lines(query.plan()));
      return lines;
    } catch (FreshetException e) {
      String message =
          e.getMessage().replaceFirst(" \\(line 1, column " + e.position() + "\\)$", "");
      return List.of("ERROR " + e.state().code() + " " + message, "at " + e.position());
    }
  }

  /** An error's position is compared only where PostgreSQL gives one. */
  private static List<String> comparable(String entry, List<String> answer) {
    List<String> lines =
        answer.stream()
            .filter(line -> !line.startsWith("at ") || entry.contains("\nat "))
            .map(line -> DECIMAL.matcher(line).replaceAll(number -> round(number.group())))
            .collect(Collectors.toList());
    if (entry.startsWith("?")) {
      Collections.sort(lines.subList(1, lines.size()));
    }
    return lines;
  }

  private static String round(String number) {
    return new BigDecimal(number)
        .setScale(COMPARED_PLACES, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }
}
