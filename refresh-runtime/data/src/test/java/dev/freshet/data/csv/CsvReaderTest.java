package dev.freshet.data.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReaderTest {
  private static final List<CsvColumn> COLUMNS =
      List.of(
          CsvColumn.of("order_id", SqlType.INTEGER).notNull(), CsvColumn.of("note", SqlType.TEXT));
  private static final Map<String, String> CSV = Map.of("format", "csv");
  private static final Map<String, String> WITH_HEADER = Map.of("format", "csv", "header", "on");

  @Test
  void tellsNullFromEmptyAndUndoesQuoting() {
    assertThat(copy("1,\n2,\"\"\n3,\"a\"\"b,\r\nc\"\n4, a\"b\"c \n\\.\n", CSV))
        .containsExactly("1|null", "2|<>", "3|<a\"b,\r\nc>", "4|< abc >");
    assertThat(
            copy(
                "1;NA\n2;'NA'\n3;'a\\'b\\\\c\\d'\n4;",
                Map.of(
                    "format", "csv", "delimiter", ";", "quote", "'", "escape", "\\", "null", "NA")))
        .containsExactly("1|null", "2|<NA>", "3|<a'b\\c\\d>", "4|<>");
  }

  @Test
  void readsTheTextFormat() {
    assertThat(copy("1\t\\N\n2\t\\\\N\n3\ta\\tb\\\nc\\101\\x42\\xz\"\n4\t\n\\.\n", Map.of()))
        .containsExactly("1|null", "2|<\\N>", "3|<a\tb\ncABxz\">", "4|<>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "order_id,note\n1,a\n2,b",
        "\ufefforder_id,note\r\n1,a\r\n2,b\r\n",
        "order_id,note\r1,a\r2,b\r",
        "order_id;note\n1;a\n2;b\n",
        "sep=;\norder_id;note\n1;a\n2;b\n",
        "\"order_id\"\t\"note\"\n1\t\"a\"\n2\tb\n",
        " Order ID , NOTE\n1,a\n2,b\n",
        "OrderId,Note\n1,a\n2,b\n",
        "\n\norder_id,note\n\n1,a\n,\n  \n2,b\n\n",
        "Orders of June,\n,\norder_id,note\n1,a\n2,b\n",
        "order_id,note,,\n1,a,,\n2,b,,\n"
      })
  void aFileAsPeopleSaveItReadsAsACleanOne(String file) {
    assertThat(copy(file, WITH_HEADER)).containsExactly("1|<a>", "2|<b>");
    assertThat(rows(byName(file, InputEnd.FINAL, CsvPosition.START)))
        .containsExactly("1|<a>", "2|<b>");
    assertThat(
            CsvInput.withHeader(stream(file), InputEnd.FINAL, List.of())
                .header()
                .orElseThrow()
                .columnNames())
        .hasSize(2)
        .endsWith("note");
  }

  @Test
  void copyGoesByPositionAndKeepsRowsOfNulls() {
    assertThat(copy("x;y\n1;a\n", WITH_HEADER)).containsExactly("1|<a>");
    List<CsvColumn> oneColumn = List.of(CsvColumn.of("note", SqlType.TEXT));
    Batch batch =
        CsvReader.forCopy(
                stream("x\na;b\n\nnote\n"),
                CsvOptions.ofCopy(WITH_HEADER),
                oneColumn,
                ZoneOffset.UTC)
            .next();
    assertThat(batch.size()).isEqualTo(3);
    assertThat(batch.column(0).isNull(1)).isTrue();
  }

  @Test
  void anEmptyCellOfANumberIsNullUnlessNullHasASpelling() {
    for (String file : List.of("\"\",a\n", " ,a\n")) {
      assertThatThrownBy(() -> copy(file, CSV)).hasMessageContaining("column order_id: null value");
    }
    assertThatThrownBy(() -> copy("\ta\n", Map.of())).hasMessageContaining("invalid input syntax");
  }

  @Test
  void theHeadersSpaceIsPartOfTheDelimiter() {
    String file = "order_id, note\n1, \"a, b\"\n2, \n3,  c\n";

    assertThat(rows(byName(file, InputEnd.FINAL, CsvPosition.START)))
        .isEqualTo(copy(file, WITH_HEADER))
        .containsExactly("1|<a, b>", "2|null", "3|< c>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "order_id,note/1,\"a/b\"/x,c|line 4, column order_id: invalid input syntax",
        "order_id,note/,a|line 2, column order_id: null value",
        "order_id,note/1|line 2: missing data for column \"note\"",
        "order_id,note/1,a,b|line 2: extra data after last expected column",
        "order_id,note,/1,a,b|line 2: field 3 has a value, but no name",
        "order_id,note/1,\"a/2,b|line 2: unterminated CSV quoted field",
        "order_id,note/\\./1,a|line 3: data follows the end-of-data marker",
        "note,order_id/1,2|line 1: the header (note, order_id) does not have \"order_id\""
      })
  void errorsNameTheirPlace(String file, String message) {
    assertThatThrownBy(() -> copy(file.replace('/', '\n'), WITH_HEADER))
        .isInstanceOf(FreshetException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void refusesOtherEncodings() {
    assertThatThrownBy(() -> copy("1,café\n".getBytes(StandardCharsets.ISO_8859_1), CSV))
        .hasMessageStartingWith("line 1, column note: invalid byte sequence");
    assertThatThrownBy(() -> copy("1,a\n".getBytes(StandardCharsets.UTF_16), CSV))
        .hasMessageContaining("UTF-16");
  }

  @Test
  void aRecordMayReachTheLimitButNotPassIt() {
    String longest = "1," + "x".repeat(InputWindow.MAX_RECORD_BYTES - 3) + "\n";
    assertThat(copy(longest + "2,b\n", CSV)).hasSize(2);
    assertThatThrownBy(() -> copy("2,b\n1" + longest, CSV))
        .hasMessageStartingWith("line 2: the record is longer than 16 MiB");
  }

  @Test
  void aGrowingFileCutAnywhereGivesEachRowOnce() {
    String file = "order_id,note\r\n1,\"a\r\n\"\"b\"\r\n22,c\r\n333,\"\"\r\n";
    for (int cut = file.indexOf('1'); cut <= file.length(); cut++) {
      CsvRecords first = byName(file.substring(0, cut), InputEnd.GROWING, CsvPosition.START);
      List<String> rows = rows(first);
      CsvRecords second = byName(file, InputEnd.GROWING, first.position());
      rows.addAll(rows(second));

      assertThat(rows).containsExactly("1|<a\r\n\"b>", "22|<c>", "333|<>");
      assertThat(second.position().lines()).isEqualTo(5);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "text"})
  void readsWhatTheWriterWrites(String format) {
    Random random = new Random(1);
    List<SqlType> types = List.of(SqlType.INTEGER, SqlType.TEXT);
    BatchBuilder written = new BatchBuilder(types, 0);
    List<String> expected = new ArrayList<>();
    for (int row = 0; row < 100_000; row++) {
      StringBuilder note = new StringBuilder();
      random.ints(random.nextInt(6), 0, 10).forEach(i -> note.append("\"\\,\t\r\n.Né ".charAt(i)));
      ((FixedBuilder) written.column(0)).appendLong(row);
      ((BytesBuilder) written.column(1)).appendString(note.toString());
      written.endRow(1);
      expected.add(row + "|<" + note + ">");
    }
    Map<String, String> options = Map.of("format", format);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    CsvWriter.forCopy(CsvOptions.ofCopy(options), List.of("a", "b"), types, ZoneOffset.UTC)
        .write(written.build(), file);

    assertThat(copy(file.toByteArray(), options)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "format,binary,format \"binary\" is not supported",
    "freeze,true,option \"freeze\" is not supported",
    "delimiter,ab,single one-byte character",
    "delimiter,n,cannot be \"n\"",
    "quote,x,only in CSV mode",
    "encoding,latin1,use UTF8",
    "header,perhaps,true or false"
  })
  void refusesBadOptions(String name, String value, String message) {
    assertThatThrownBy(() -> CsvOptions.ofCopy(Map.of(name, value))).hasMessageContaining(message);
  }

  private static List<String> copy(String file, Map<String, String> options) {
    return copy(file.getBytes(StandardCharsets.UTF_8), options);
  }

  private static List<String> copy(byte[] file, Map<String, String> options) {
    return rows(
        CsvReader.forCopy(
            new ByteArrayInputStream(file), CsvOptions.ofCopy(options), COLUMNS, ZoneOffset.UTC));
  }

  private static CsvRecords byName(String file, InputEnd end, CsvPosition from) {
    return CsvInput.withHeader(stream(file), end, List.of("order_id", "note")).records(from);
  }

  private static InputStream stream(String file) {
    return new ByteArrayInputStream(file.getBytes(StandardCharsets.UTF_8));
  }

  private static List<String> rows(CsvRecords records) {
    List<String> rows = new ArrayList<>();
    while (records.next()) {
      records.checkWidth();
      rows.add(
          text(records, 0).strip()
              + "|"
              + (records.isNull(1) ? "null" : "<" + text(records, 1) + ">"));
    }
    return rows;
  }

  private static String text(CsvRecords record, int field) {
    int start = record.start(field);
    return new String(record.data(), start, record.end(field) - start, StandardCharsets.UTF_8);
  }

  private static List<String> rows(CsvReader reader) {
    List<String> rows = new ArrayList<>();
    for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
      BytesVector notes = (BytesVector) batch.column(1);
      for (int row = 0; row < batch.size(); row++) {
        String note = notes.isNull(row) ? "null" : "<" + notes.string(row) + ">";
        rows.add(((FixedVector) batch.column(0)).value(row) + "|" + note);
      }
    }
    return rows;
  }
}
