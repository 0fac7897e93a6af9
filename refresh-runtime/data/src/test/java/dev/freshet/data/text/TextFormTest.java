package dev.freshet.data.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Dates;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFormTest {
  private final Random random = new Random(20210601);

  static Stream<String> recordedForms() throws IOException {
    try (InputStream file = TextFormTest.class.getResourceAsStream("forms.tsv")) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8).lines().skip(1);
    }
  }

  @ParameterizedTest
  @MethodSource("recordedForms")
  void readsAndWritesAsPostgresDoes(String line) {
    String[] fields = line.split("\t");
    assertThat(outcome(fields[0], fields[1].substring(1, fields[1].length() - 1)))
        .isEqualTo(fields[2]);
  }

  @ParameterizedTest
  @ValueSource(strings = {"01/02/2021", "1.2.2021 10:00", "21-06-01"})
  void refusesAnAmbiguousDate(String text) {
    assertThatThrownBy(() -> read(SqlType.DATE, text))
        .hasMessageContaining(text)
        .hasMessageContaining("ambiguous");
  }

  @Test
  void readsADayThatCannotBeAMonthInEitherPlace() {
    assertThat(outcome("date", "13/02/2021")).isEqualTo("'2021-02-13'");
    assertThat(outcome("date", "02/13/2021")).isEqualTo("'2021-02-13'");
  }

  @ParameterizedTest
  @CsvSource({"date, infinity", "timestamp, now", "numeric, NaN", "numeric, -Infinity"})
  void refusesValuesThatItCannotHold(String type, String text) {
    assertThat(outcome(type, text)).isEqualTo("error 0A000");
  }

  @ParameterizedTest
  @CsvSource({"timestamptz, 2021-06-01 10:20+005:30", "date, 2021.06-01", "interval, 1- 1:00:00"})
  void refusesAMisspellingRatherThanGuess(String type, String text) {
    assertThat(outcome(type, text)).isEqualTo("error 22007");
  }

  @Test
  void refusesHugeNumbersWithoutSpellingThemOut() {
    assertThat(outcome("numeric", "1e999999999")).isEqualTo("error 22003");
    assertThat(outcome("numeric", "1e99999999999")).isEqualTo("error 22003");
    assertThat(outcome("numeric", "1e-999999999")).isEqualTo("'0'");
    assertThat(outcome("numeric", "9".repeat(1_000_000))).isEqualTo("error 54000");
  }

  @Test
  void writesABareNumericWithoutTrailingZeros() {
    assertThat(outcome("numeric", "100.500")).isEqualTo("'100.5'");
    assertThat(outcome("numeric", "100")).isEqualTo("'100'");
  }

  @Test
  void varcharCountsCharactersAndDropsOnlySpaces() {
    assertThat(outcome("varchar(2)", "中文  ")).isEqualTo("'中文'");
    assertThat(outcome("varchar(2)", "中文字")).isEqualTo("error 22001");
  }

  @ParameterizedTest
  @ValueSource(bytes = {0, (byte) 0xE9})
  void refusesBytesThatAreNotText(byte value) {
    VectorBuilder out = VectorBuilder.of(SqlType.TEXT, 1);
    assertThatThrownBy(
            () ->
                TextForm.of(SqlType.TEXT, ZoneOffset.UTC)
                    .parse(new byte[] {'x', 'a', value, 'b'}, 1, 4, out))
        .hasMessageContaining(String.format("0x%02x", value));
    assertThat(out.size()).isZero();
  }

  @Test
  void everyValueReadsBackFromItsText() {
    for (int i = 0; i < 3000; i++) {
      assertReadsBack(
          SqlType.DOUBLE, 0, Double.doubleToLongBits(Double.longBitsToDouble(random.nextLong())));
      assertReadsBack(
          SqlType.REAL, 0, Double.doubleToLongBits(Float.intBitsToFloat(random.nextInt())));
      assertReadsBack(SqlType.BIGINT, 0, random.nextLong() >> random.nextInt(64));
      assertReadsBack(
          SqlType.numeric(38, random.nextInt(39)), 0, random.nextLong() >> random.nextInt(64));
      assertReadsBack(
          SqlType.numeric(38, random.nextInt(39)), random.nextLong() >> 2, random.nextLong());
      assertReadsBack(SqlType.DATE, 0, Dates.MIN_DAY + random.nextInt(6_000_000));
      assertReadsBack(SqlType.TIMESTAMP, 0, random.nextLong() >> 6);
      assertReadsBack(SqlType.TIMESTAMPTZ, 0, random.nextLong() >> 10);
      assertReadsBack(SqlType.INTERVAL, random.nextLong(), random.nextLong());
    }
  }

  /** A high word of 0 stands for none. */
  private static void assertReadsBack(SqlType type, long high, long low) {
    FixedVector value =
        new FixedVector(1, new long[] {low}, high == 0 ? null : new long[] {high}, null);
    String text = TextForm.of(type, ZoneId.of("America/St_Johns")).format(value, 0);
    assertThat(((FixedVector) read(type, text)).bigValue(0)).as(text).isEqualTo(value.bigValue(0));
  }

  private static Vector read(SqlType type, String text) {
    VectorBuilder out = VectorBuilder.of(type, 1);
    TextForm.of(type, ZoneOffset.UTC).parse(text, out);
    return out.build();
  }

  private static String outcome(String typeName, String text) {
    SqlType type = SqlType.parse(typeName);
    try {
      return "'" + TextForm.of(type, ZoneOffset.UTC).format(read(type, text), 0) + "'";
    } catch (FreshetException e) {
      return "error " + e.state().code();
    }
  }
}
