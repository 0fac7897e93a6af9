package dev.freshet.e2e.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What needs the SQL planner or the Parquet module, and so cannot be tested in the sync module. */
class MappingTest extends JobTestBase {
  private static final String MAPPED =
      "columns: [{name: id, type: bigint}, {name: amount, type: 'numeric(12,2)'}, {name: created, type: text}],"
          + " primaryKey: [ds, id], filter: amount > 0,"
          + " fieldMapping: [{source: order_id, target: id}, {expression: cents / 100.0, target: amount}],"
          + " timePartition: {column: ds, sourceField: created, pattern: '{yyyy}-{mm}-{dd}'}";

  @ParameterizedTest
  @ValueSource(strings = {"Csv", "Json"})
  void mapsByListAndByExpressionFiltersAndPartitions(String format) throws IOException {
    write(
        format.equals("Csv")
            ? "Order ID,CENTS,created\n1,1999,20200816\n2,-5,nonsense\n3,,20200816\n"
            : "{'order_id': 2, 'created': 'nonsense'}\n{'Order_ID': 1, 'cents': 1999, 'created': '20200816'}\n");
    define(format, MAPPED);
    load();

    assertThat(rows("SELECT * FROM t")).containsExactly("1|19.99|20200816|2020-08-16");
  }

  @Test
  void aFieldWithoutATypeIsReadAsItsExpressionNeedsAndDefaultsApply() throws IOException {
    freshet.execute(
        "CREATE TABLE t (id int, total numeric(8,2), label text, origin text NOT NULL DEFAULT 'file')");
    write("id,price,quantity,zip,paid\n1,1.5,3,007,yes\n2,1,1,008,no\n");
    define(
        "Csv",
        "filter: paid, fieldMapping: [{expression: price * quantity, target: total}, {expression: \"zip || '!'\", target: label}]");
    load();

    assertThat(rows("SELECT * FROM t")).containsExactly("1|4.5|007!|file");
  }

  @Test
  void aBadExpressionIsNamedByItsPlaceAndABadValueByItsLine() throws IOException {
    write("id\n1\n0\n");
    assertThatThrownBy(() -> define("Csv", "filter: 'true) FROM x --'"))
        .hasMessageStartingWith("spec.tables[0].filter: syntax error");
    assertThatThrownBy(() -> define("Csv", "filter: 'id IN (SELECT 1)'"))
        .hasMessageContaining("use a dynamic table");

    define("Csv", "filter: idd > 0");
    assertThatThrownBy(this::load)
        .hasMessageEndingWith("spec.tables[0].filter: the header (id) has no column \"idd\"");
    define("Csv", "fieldMapping: [{expression: 1 / id, target: inverse}]");
    assertThatThrownBy(this::load).hasMessage("in: line 3, column inverse: division by zero");
  }

  @ParameterizedTest
  @EnumSource(
      value = CompressionCodecName.class,
      names = {"SNAPPY", "GZIP", "ZSTD"})
  void readsParquetWithItsTypes(CompressionCodecName codec) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required int64 id; optional binary name (STRING); optional int32 price (DECIMAL(6,2)); optional int32 day (DATE);"
                + " optional int64 at (TIMESTAMP(MILLIS,true)); optional group tags (LIST) { repeated group list { optional int32 element; } }"
                + " optional group place { optional double x; } }");
    Group full =
        new SimpleGroup(schema)
            .append("id", 1L)
            .append("name", "é")
            .append("price", -150)
            .append("day", -1)
            .append("at", -1L);
    Group tags = full.addGroup("tags");
    tags.addGroup("list").append("element", 7);
    tags.addGroup("list");
    full.addGroup("place").append("x", 0.5);
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(folder.resolve("in").toUri()))
            .withType(schema)
            .withCompressionCodec(codec)
            .build()) {
      writer.write(full);
      writer.write(new SimpleGroup(schema).append("id", 2L));
    }
    define("Parquet", "");
    load();
    load();

    assertThat(rows("SELECT * FROM t"))
        .containsExactly(
            "1|é|-1.5|1969-12-31|1969-12-31 23:59:59.999+00|{7,NULL}|{\"x\": 0.5}",
            "2|null|null|null|null|null|null");
  }

  private void write(String content) throws IOException {
    Files.writeString(folder.resolve("in"), content.replace('\'', '"'));
  }

  private void define(String format, String table) {
    define(
        "source: {files: {path: in, format: "
            + format
            + "}}, tables: [{target: t, "
            + table
            + "}]");
  }
}
