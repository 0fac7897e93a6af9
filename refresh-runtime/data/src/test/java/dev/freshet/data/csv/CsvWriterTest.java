package dev.freshet.data.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The expected lines are what PostgreSQL 15 and its psql write for the same values. */
class CsvWriterTest {
  private static final List<String> NAMES = List.of("a,b");
  private static final List<SqlType> TYPES = List.of(SqlType.TEXT);

  @Test
  void writesAsPsqlDoes() {
    assertThat(write(CsvWriter.forPsql(NAMES, TYPES, ZoneOffset.UTC)))
        .isEqualTo("\"a,b\"\n\n\n\"\\.\"\n\"x\"\"\n\"\n y\t\n y\t\n");
    assertThat(CsvWriter.psqlLine(Arrays.asList("a", null, "", "b,c"))).isEqualTo("a,,,\"b,c\"\n");
  }

  @Test
  void writesAsCopyDoes() {
    assertThat(copy(Map.of("format", "csv", "header", "true")))
        .isEqualTo("\"a,b\"\n\n\"\"\n\"\\.\"\n\"x\"\"\n\"\n y\t\n y\t\n");
    assertThat(copy(Map.of())).isEqualTo("\\N\n\n\\\\.\nx\"\\n\n y\\t\n y\\t\n");
  }

  private static String copy(Map<String, String> options) {
    return write(CsvWriter.forCopy(CsvOptions.ofCopy(options), NAMES, TYPES, ZoneOffset.UTC));
  }

  private static String write(CsvWriter writer) {
    BytesBuilder values = new BytesBuilder(5);
    values.appendNull();
    List.of("", "\\.", "x\"\n", " y\t").forEach(values::appendString);
    BytesVector lines =
        writer.lines(Batch.of(5, values.build()).withWeights(new long[] {1, 1, 1, 1, 2}));
    return new String(writer.header(), StandardCharsets.UTF_8)
        + IntStream.range(0, lines.size()).mapToObj(lines::string).collect(Collectors.joining());
  }
}
