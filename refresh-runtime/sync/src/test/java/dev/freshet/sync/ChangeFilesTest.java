package dev.freshet.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.type.SqlType;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.sync.source.SourceContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The writer, driven by files of change events. */
class ChangeFilesTest extends SyncTestBase {
  private static final String TOAST = "'__debezium_unavailable_value'";
  private static final String BY_DAY =
      "{'target': 'orders', 'primaryKey': [%s], 'columns': [{'name': 'id', 'type': 'int'}, {'name': 'created', 'type': 'text'}],"
          + " 'timePartition': {'column': 'ds', 'sourceField': 'created', 'pattern': '{yyyy}-{mm}-{dd}'}}";

  private int files;

  @Test
  void replaysInsertsUpdatesDeletesAndKeyChanges() throws IOException {
    define(spec("DebeziumJson", "", KEYED));

    load(
        event("r", null, row(1, "'a'")),
        event("c", null, row(2, "'b'")),
        event("c", null, row(3, "'c'")));
    load(
        event("u", null, row(1, "'no before-image'")),
        event("u", row(2, "'b'"), row(20, "'moved'")),
        event("d", "{'id': 3}", null),
        "null",
        event("d", "{'id': 99}", null),
        event("c", null, row(4, "null")));

    assertThat(rows()).containsExactly("1,no before-image", "20,moved", "4,");

    load(event("t", null, null), event("c", null, row(5, "'e'")));
    assertThat(rows()).containsExactly("5,e");
  }

  @Test
  void redeliveredEventsChangeNothing() throws IOException {
    define(spec("DebeziumJson", "", KEYED));
    String[] events = {
      event("c", null, row(1, "'a'")),
      event("u", row(1, "'a'"), row(2, "'b'")),
      event("c", null, row(3, "'c'")),
      event("u", null, row(3, TOAST)),
      event("d", row(3, "null"), null)
    };
    load(events);
    long rowsVersion = table("orders").rowsVersion();

    load(events);
    load(events[3], events[4]);

    assertThat(rows()).containsExactly("2,b");
    assertThat(table("orders").rowsVersion()).isEqualTo(rowsVersion);
  }

  @Test
  void anUnchangedToastValueStaysAlsoWhenItsKeyChanges() throws IOException {
    define(spec("DebeziumJson", "", KEYED));
    load(event("c", null, row(1, "'large'")), event("c", null, row(2, "'other'")));

    load(
        event("u", null, row(1, TOAST)),
        event("d", "{'id': 2}", null),
        "null",
        event("c", null, row(3, TOAST)),
        event("c", null, row(4, "'new'")),
        event("u", null, row(4, TOAST)));
    assertThat(rows()).containsExactly("1,large", "3,other", "4,new");

    assertThatThrownBy(() -> load(event("u", null, row(9, TOAST))))
        .hasMessageStartingWith(
            "in/12.json: line 1, column note: the source left out a large value");
  }

  @Test
  void ignoreKeepsTheOldRowOfAnInsertAndStillRepeatsUpdates() throws IOException {
    define(spec("DebeziumJson", "'conflictPolicy': 'Ignore',", KEYED));
    load(
        event("c", null, row(1, "'first'")),
        event("c", null, row(2, "'b'")),
        event("c", null, row(3, "'c'")));

    load(
        event("c", null, row(1, "'second'")),
        event("u", null, row(2, "'updated'")),
        event("d", row(3, "null"), null),
        event("c", null, row(3, "'again'")),
        event("c", null, row(3, "'ignored'")));

    assertThat(rows()).containsExactly("1,first", "2,updated", "3,again");
  }

  @Test
  void insertArchivesEveryEventWithItsOperationAndTime() throws IOException {
    define(spec("DebeziumJson", "'jobType': 'Insert',", "{'target': 'orders'}"));
    String at = ", 'source': {'ts_ms': 1000}, 'ts_ms': 5000}";

    load(
        event("c", null, row(1, "'a'")).replaceFirst("}$", at),
        event("u", row(1, "'a'"), row(1, "'b'")).replaceFirst("}$", at),
        event("d", row(1, "'b'"), null).replaceFirst("}$", at),
        "null");

    assertThat(rows())
        .containsExactly(
            "1,a,insert,1970-01-01 00:00:01+00",
            "1,b,delete,1970-01-01 00:00:01+00",
            "1,b,update,1970-01-01 00:00:01+00");
  }

  @Test
  void aTableWithoutAKeyNeedsWholeOldRows() throws IOException {
    define(spec("DebeziumJson", "", KEYLESS));
    load(
        event("c", null, row(1, "'a'")),
        event("c", null, row(1, "'a'")),
        event("c", null, row(2, "'b'")));

    load(event("d", row(1, "'a'"), null), event("u", row(2, "'b'"), row(2, "'c'")));

    assertThat(rows()).containsExactly("1,a", "2,c");
    assertThatThrownBy(() -> load(event("d", "{'id': 2}", null)))
        .hasMessageContaining("replay into a table with a primaryKey");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'ds', 'id'", "'id'"})
  void aRowWhosePartitionChangesMoves(String key) throws IOException {
    define(spec("DebeziumJson", "", String.format(BY_DAY, key)));
    load(
        event("c", null, "{'id': 1, 'created': '20200816'}"),
        event("c", null, "{'id': 2, 'created': '2020081623'}"),
        event("c", null, "{'id': 3, 'created': 20200816235959}"),
        event("c", null, "{'id': 4, 'created': '2020-08-16 10:00:00'}"));

    load(
        event("u", "{'id': 1, 'created': '20200816'}", "{'id': 1, 'created': '20200817'}"),
        event("u", null, "{'id': 2, 'created': '202008180000'}"),
        event("d", "{'id': 3, 'created': null}", null));
    load(
        event("u", null, "{'id': 2, 'created': '20200819'}"),
        event("u", null, "{'id': 2, 'created': '20200820'}"));

    assertThat(rows())
        .containsExactly(
            "1,20200817,2020-08-17", "2,20200820,2020-08-20", "4,2020-08-16 10:00:00,2020-08-16");
    assertThat(table("orders").schema().partitionColumn().orElseThrow().name()).isEqualTo("ds");
    assertThatThrownBy(() -> load(event("c", null, "{'id': 5, 'created': '20200230'}")))
        .hasMessageEndingWith(
            "line 1, field created: \"20200230\" is not a time from yyyymmdd to yyyymmddhhmmss");
  }

  @Test
  void aPartitionColumnThatGetsNoValueIsRefused() throws IOException {
    List<Column> columns =
        List.of(
            Column.of("id", SqlType.INTEGER),
            Column.of("note", SqlType.TEXT),
            Column.of("ds", SqlType.TEXT));
    commit(
        transaction ->
            transaction.partitionBy(
                transaction.createTable(TableName.of("orders"), columns, List.of()).id(), "ds"));

    assertThatThrownBy(() -> define(spec("Json", "", KEYLESS)))
        .hasMessageContaining("partitioned by \"ds\", which gets no value");
    define(spec("Json", "", "{'target': 'orders'}"));
    assertThatThrownBy(() -> load(row(1, "'a'")))
        .hasMessageContaining("partitioned by \"ds\", which gets no value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int64|io.debezium.time.Timestamp|-86400001|1969-12-30 23:59:59.999",
        "int64|io.debezium.time.MicroTimestamp|-86400001|1969-12-31 23:58:33.599999",
        "int64|io.debezium.time.Timestamp|63072000000|1972-01-01 00:00:00",
        "int64|io.debezium.time.MicroTimestamp|63072000000|1970-01-01 17:31:12",
        "int64|io.debezium.time.NanoTimestamp|63072000000000000|1972-01-01 00:00:00",
        "int32|io.debezium.time.Date|-1|1969-12-31",
        "int64|io.debezium.time.MicroTime|86399000001|23:59:59.000001",
        "string|io.debezium.time.ZonedTimestamp|\"1969-07-20T22:17:40+02:00\"|1969-07-20 20:17:40+00",
        "bytes|org.apache.kafka.connect.data.Decimal|\"z8c=\"|-123.45",
        "bytes|org.apache.kafka.connect.data.Decimal|\"AIA=\"|1.28",
        "struct|io.debezium.data.VariableScaleDecimal|{\"scale\": 4, \"value\": \"/w==\"}|-0.0001",
        "string|io.debezium.data.Uuid|\"A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11\"|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
        "bytes||\"AP8=\"|\\x00ff",
        "int64||9007199254740993|9007199254740993"
      })
  void unitsAndScalesComeFromTheSchema(String type, String name, String value, String expected)
      throws IOException {
    define(spec("DebeziumJson", "", "{'target': 'orders'}"));
    String message =
        String.format(
            "{'schema': {'type': 'struct', 'fields': [{'field': 'after', 'type': 'struct', 'fields':"
                + " [{'field': 'v', 'type': '%s', 'name': '%s', 'parameters': {'scale': '2'}}]}]}, 'payload': %s}",
            type, name, event("c", null, "{'v': " + value + "}"));

    load(message, message);

    assertThat(rows()).containsExactly(expected, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "timestamp|1597536000000|no schema gives the unit",
        "numeric(12,2)|\"z8c=\"|no schema gives a scale"
      })
  void withoutASchemaNothingIsGuessed(String type, String value, String message) {
    define(
        spec(
            "DebeziumJson",
            "",
            "{'target': 'orders', 'columns': [{'name': 'v', 'type': '" + type + "'}]}"));

    assertThatThrownBy(() -> load(event("c", null, "{'v': " + value + "}")))
        .hasMessageContaining(message);
  }

  @Test
  void canalGivesTypesKeysAndOnlyTheChangedOldValues() throws IOException {
    define(spec("CanalJson", "", "{'target': 'orders', 'source': 'shop.orders'}"));
    String message =
        "{'table': '%s', 'type': '%s', 'isDdl': false, 'pkNames': ['id'], 'data': [%s], 'old': %s,"
            + " 'mysqlType': {'id': 'int(11) unsigned', 'price': 'decimal(6,2)', 'at': 'datetime'}}";
    String two =
        "{'id': '1', 'price': '-1.5', 'at': '1969-01-01 00:00:00'}, {'id': '2', 'price': '2', 'at': '0000-00-00 00:00:00'}";

    load(
        String.format(message, "orders", "INSERT", two, null),
        String.format(message, "other", "DELETE", two, null),
        "{'type': 'ALTER', 'isDdl': true, 'data': null, 'sql': 'ALTER TABLE x'}",
        String.format(
            message,
            "orders",
            "UPDATE",
            "{'id': '4294967295', 'price': '2', 'at': null}",
            "[{'id': '2'}]"));

    assertThat(rows()).containsExactly("1,-1.50,1969-01-01 00:00:00", "4294967295,2.00,");
    assertThat(table("orders").columns().toString())
        .isEqualTo("[id bigint NOT NULL, price numeric(6,2), at timestamp without time zone]");
  }

  @Test
  void jsonMatchesNamesInAnyCaseAndAddsNewFields() throws IOException {
    define(spec("Json", "", "{'target': 'orders', 'primaryKey': ['id']}"));

    load(
        "\ufeff{'ID': 1, 'Note': null}\r",
        "",
        " {'note': 'caf\\u00e9 \\ud83d\\ude00', 'id': 2.0} ");
    load("[{'id': 3, 'tags': ['a', 1], 'paid': true}]");

    assertThat(rows()).containsExactly("1,,,", "2,café 😀,,", "3,,\"[\"\"a\"\", 1]\",t");
  }

  @Test
  void badRecordsGoToTheDeadLetterTableOnce() throws IOException {
    define(spec("Json", "'onBadRecord': {'deadLetterTable': 'rejects'},", KEYED));

    load(
        row(1, "'a'"),
        "{'id': 'two'}",
        "{'id': 3",
        "{'note': 'no key'}",
        "{'id': 4, 'ID': 5}",
        "[".repeat(500),
        row(6, "'f'"));
    newRunner().loadAll();

    assertThat(rows()).containsExactly("1,a", "6,f");
    assertThat(status().rowsRejected()).isEqualTo(5);
    assertThat(rows("rejects"))
        .hasSize(5)
        .first()
        .asString()
        .startsWith(
            "orders,orders,in/10.json: line 2,\"column id: invalid input syntax for type integer: \"\"two\"\"\",\"{\"\"id\"\": \"\"two\"\"}\",");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.json", "a.json.gz"})
  void aFileWrittenAByteAtATimeArrivesOnce(String name) throws IOException {
    define(spec("Json", "", KEYLESS));
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    for (String line : List.of(row(1, "'a'") + "\r\n{'id': ", "22}\n")) {
      try (OutputStream part = name.endsWith(".gz") ? new GZIPOutputStream(whole) : whole) {
        part.write(line.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
      }
    }
    SyncRunner runner = newRunner();

    for (byte next : whole.toByteArray()) {
      Files.write(
          imports.resolve("in").resolve(name),
          new byte[] {next},
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      runner.poll(SourceContext.Mode.FOLLOW);
    }
    newRunner().loadAll();

    assertThat(rows()).containsExactly("1,a", "22,");
  }

  @Test
  void aResnapshotReadsTheFilesAgainOncePerToken() throws IOException {
    define(spec("Json", "", KEYED));
    load(row(1, "'old'"), row(2, "'b'"));
    load(row(1, "'new'"));
    commit(transaction -> transaction.truncate(table("orders").id()));

    define(spec("Json", "'resnapshot': 'now',", KEYED));
    newRunner().loadAll();
    assertThat(rows()).containsExactly("1,new", "2,b");

    define(spec("Json", "'resnapshot': 'now',", KEYED));
    assertThat(List.of(status().awaitsResnapshot(), status().generation()))
        .containsExactly(false, 1L);
  }

  private static String spec(String format, String options, String table) {
    return "{'source': {'files': {'path': 'in', 'format': '"
        + format
        + "'}}, "
        + options
        + " 'tables': ["
        + table
        + "]}";
  }

  private static String row(int id, String note) {
    return "{'id': " + id + ", 'note': " + note + "}";
  }

  private static String event(String operation, String before, String after) {
    return "{'before': " + before + ", 'after': " + after + ", 'op': '" + operation + "'}";
  }

  private void load(String... lines) throws IOException {
    write(10 + files++ + ".json", String.join("\n", lines).replace('\'', '"'));
    newRunner().loadAll();
  }
}
