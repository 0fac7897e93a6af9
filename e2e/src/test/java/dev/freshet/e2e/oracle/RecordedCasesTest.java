package dev.freshet.e2e.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.freshet.e2e.support.EmbeddedFreshet;
import dev.freshet.e2e.support.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Cases that hold tables, a query, steps of statements, and the rows that PostgreSQL 15 gave after
 * each step. refresh.json has kinds of fault that other incremental engines shipped, and
 * subqueries.json has subqueries under NULLs and empty groups.
 */
class RecordedCasesTest {
  static Stream<Object[]> cases() throws IOException {
    List<Object[]> cases = new ArrayList<>();
    for (String file : List.of("refresh.json", "subqueries.json")) {
      for (JsonNode recorded :
          new ObjectMapper().readTree(RecordedCasesTest.class.getResource(file))) {
        cases.add(new Object[] {recorded.get("id").asText(), recorded});
      }
    }
    return cases.stream();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void followsEveryStepIncrementally(String id, JsonNode recorded, @TempDir Path folder) {
    try (EmbeddedFreshet freshet = new EmbeddedFreshet(folder)) {
      recorded.get("tables").forEach(create -> freshet.execute(create.asText()));
      freshet.createDynamicTable("result", "incremental", recorded.get("query").asText());
      freshet.refresh("result");
      for (int step = 0; step < recorded.get("steps").size(); step++) {
        recorded.get("steps").get(step).forEach(statement -> freshet.execute(statement.asText()));
        freshet.refresh("result");
        List<List<String>> rows = freshet.rows("SELECT * FROM result");
        // The recorded values are psql's CSV, in which NULL is empty.
        rows.forEach(row -> row.replaceAll(value -> Objects.toString(value, "")));
        assertThat(Sql.sorted(rows))
            .as("%s after step %d", id, step + 1)
            .isEqualTo(Sql.sorted(each(recorded.get("rows").get(step), RecordedCasesTest::row)));
      }
      assertThat(freshet.history("result", "mode"))
          .containsOnlyOnce(List.of("full"))
          .startsWith(List.of("full"));
    }
  }

  private static List<String> row(JsonNode values) {
    List<String> row = each(values, JsonNode::asText);
    row.replaceAll(text -> text.matches("-?\\d+\\.\\d+") ? Sql.comparableNumeric(text) : text);
    return row;
  }

  private static <T> List<T> each(JsonNode array, Function<JsonNode, T> convert) {
    return StreamSupport.stream(array.spliterator(), false)
        .map(convert)
        .collect(Collectors.toList());
  }
}
