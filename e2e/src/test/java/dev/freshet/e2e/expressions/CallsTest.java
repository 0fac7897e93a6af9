package dev.freshet.e2e.expressions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.type.SqlType;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.engine.expression.Expression;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Compares the calls in {@code calls.txt} with PostgreSQL: value, type and SQLSTATE. Each runs on a
 * whole batch, and then a row at a time with a constant argument, which takes the other loops.
 */
class CallsTest {
  private static final Pattern SAMPLE = Pattern.compile("sample (\\w+) (.+?): (.*)");
  private static final Pattern CALLS = Pattern.compile("(exact|near|zoned) (.+): (.*)");
  private static final ZoneId UTC = ZoneId.of("UTC");
  private static final List<ZoneId> ZONES =
      List.of(UTC, ZoneId.of("America/New_York"), ZoneId.of("Asia/Kolkata"));

  private static PostgresServer postgres;
  private static Connection connection;
  private static Reference reference;

  private final Map<String, Sample> samples = new HashMap<>();

  @BeforeAll
  static void startPostgres() throws Exception {
    postgres = new PostgresServer("fsync=off");
    connection = postgres.connect();
    reference = new Reference(connection);
  }

  @AfterAll
  static void stopPostgres() throws Exception {
    connection.close();
    postgres.close();
  }

  @TestFactory
  List<DynamicTest> callsMeanWhatTheyMeanInPostgres() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (String line : Lines.of("calls.txt")) {
      Matcher sample = SAMPLE.matcher(line);
      Matcher calls = CALLS.matcher(line);
      if (sample.matches()) {
        samples.put(sample.group(1), new Sample(SqlType.parse(sample.group(2)), sample.group(3)));
        continue;
      }
      assertThat(calls.matches()).as(line).isTrue();
      for (String name : calls.group(2).split(" ")) {
        tests.add(
            DynamicTest.dynamicTest(
                name + ": " + calls.group(3), () -> check(calls.group(1), name, calls.group(3))));
      }
    }
    return tests;
  }

  private void check(String mode, String name, String argumentList) throws SQLException {
    List<String> differences = new ArrayList<>();
    for (List<Sample> arguments : combinations(List.of(argumentList.split(" ")))) {
      for (ZoneId zone : "zoned".equals(mode) ? ZONES : List.of(UTC)) {
        differences.addAll(
            differences(mode, new CallGrid(name, arguments, zone), arguments.size(), zone));
      }
    }
    assertThat(differences).isEmpty();
  }

  /** Each argument names one sample, or several with bars between them. */
  private List<List<Sample>> combinations(List<String> arguments) {
    if (arguments.isEmpty()) {
      return List.of(List.of());
    }
    List<List<Sample>> combinations = new ArrayList<>();
    for (String name : arguments.get(0).split("\\|")) {
      for (List<Sample> rest : combinations(arguments.subList(1, arguments.size()))) {
        List<Sample> combination = new ArrayList<>(rest);
        combination.add(0, Objects.requireNonNull(samples.get(name), name));
        combinations.add(combination);
      }
    }
    return combinations;
  }

  private static List<String> differences(String mode, CallGrid grid, int arity, ZoneId zone)
      throws SQLException {
    List<String> sql =
        IntStream.range(0, grid.size()).mapToObj(grid::sql).collect(Collectors.toList());
    List<Outcome> expected = reference.outcomes(sql, zone);
    Expression call = grid.onColumns();
    List<Outcome> inBatch = grid.run(call, 0, grid.size());
    List<String> differences = new ArrayList<>();
    for (int row = 0; row < grid.size(); row++) {
      Outcome wanted =
          expected.get(row).overflows(call.type()) ? Outcome.error("22003") : expected.get(row);
      Outcome alone = grid.run(grid.withConstant(row % arity, row), row, row + 1).get(0);
      for (Outcome actual : List.of(inBatch.get(row), alone)) {
        if (!actual.agreesWith(wanted) && !("near".equals(mode) && actual.isNear(wanted))) {
          differences.add(
              String.format("%n%s in %s gave %s, not %s", sql.get(row), zone, actual, wanted));
          break;
        }
      }
    }
    return differences;
  }
}
