package dev.freshet.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.TableName;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyncJobsTest extends SyncTestBase {
  @Test
  void definingCreatesTheTargetAndDefiningAgainCommitsNothing() {
    define(spec("in", KEYED));
    long version = warehouse.latest().number();
    define(spec("in", KEYED));

    assertThat(warehouse.latest().number()).isEqualTo(version);
    assertThat(table("orders").columns())
        .extracting(Column::toString)
        .containsExactly("id integer NOT NULL", "note text");
    assertThat(List.of(status().generation(), status().loadedGeneration())).containsExactly(1L, 0L);
    assertThat(SyncJobs.resourceManaging(warehouse.latest(), TableName.of("orders")))
        .contains("SyncJob/orders");
  }

  @Test
  void aJobThatIsReleasedAndDefinedAgainDoublesNothing() throws IOException {
    write("a.csv", "id,note\n1,a\n");
    define(spec("in", KEYLESS));
    newRunner().loadAll();

    commit(
        transaction ->
            assertThat(SyncJobs.release(transaction, "SyncJob/orders"))
                .containsExactly(TableName.of("orders")));
    assertThat(SyncJobs.statuses(warehouse.latest())).isEmpty();
    assertThatThrownBy(newRunner()::loadAll).hasMessage("sync job \"orders\" does not exist");
    define(spec("in", KEYLESS));
    newRunner().loadAll();

    assertThat(rows()).containsExactly("1,a");
  }

  @Test
  void aWrongTypeCanBeCorrectedUntilTheTableHasRows() throws IOException {
    write("a.csv", "id,note\nx,a\n");
    define(spec("in", KEYED));
    SyncRunner runner = newRunner();
    assertThatThrownBy(runner::loadAll).hasMessageContaining("column id");

    define(spec("in", KEYED.replace("'int'", "'text'")));
    assertThat(status().error()).isEmpty();
    runner.loadAll();

    assertThat(rows()).containsExactly("x,a");
    assertThat(status().loadedGeneration()).isEqualTo(2);
    assertThatThrownBy(() -> define(spec("in", KEYED)))
        .hasMessageStartingWith(
            "table \"orders\" exists and its column \"id\" is text, not integer");
  }

  @Test
  void aColumnThatTheSpecComesToListIsAdded() throws IOException {
    write("a.csv", "id,note\n1,a\n");
    define(spec("in", KEYED));
    newRunner().loadAll();

    write("b.csv", "id,note,day\n2,b,2021-06-01\n");
    define(spec("in", KEYED.replace("}]", "}, {'name': 'day', 'type': 'date'}]")));
    newRunner().loadAll();

    assertThat(rows()).containsExactly("1,a,", "2,b,2021-06-01");
  }

  @Test
  void anExistingTableIsNeverReshapedAndItsOtherColumnsGetNull() throws IOException {
    List<Column> columns =
        List.of(
            Column.of("note", SqlType.TEXT),
            Column.of("day", SqlType.DATE),
            Column.of("id", SqlType.INTEGER));
    commit(transaction -> transaction.createTable(TableName.of("orders"), columns, List.of()));
    assertThatThrownBy(() -> define(spec("in", KEYED))).hasMessageContaining("has no primary key");

    write("a.csv", "id,unwanted,note\n1,x,a\n");
    define(spec("in", KEYLESS));
    newRunner().loadAll();

    assertThat(rows()).containsExactly("a,,1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"source\": {|\"source\": {\"kafka\": {},|spec.source must have exactly one of",
        "\"path\"|\"format\": \"Avro\", \"path\"|spec.source.files.format: Avro is not supported",
        "\"tables\"|\"jobType\": \"Merge\", \"tables\"|spec.jobType: Merge is not supported",
        "\"tables\"|\"onBadRecord\": {\"deadLetterTable\": \"orders\"}, \"tables\"|spec.onBadRecord.deadLetterTable is also a target",
        "\"target\"|\"where\": \"id > 0\", \"target\"|spec.tables[0].where is not supported",
        "\"target\"|\"fieldMapping\": [{\"target\": \"id\"}], \"target\"|spec.tables[0].fieldMapping[0] must have either",
        "\"target\"|\"timePartition\": {\"column\": \"ds\", \"sourceField\": \"id\", \"pattern\": \"{yy}\"}, \"target\"|spec.tables[0].timePartition.pattern: \"{yy}\" is not a pattern",
        "\"int\"|\"money\"|spec.tables[0].columns[0].type: type \"money\" is not supported",
        "\"orders\"|\"system.orders\"|spec.tables[0].target: schema \"system\" cannot be written",
        "[\"id\"]|[\"key\"]|column \"key\" named in key does not exist",
        "[\"id\"]|\"id\"|spec.tables[0].primaryKey must be a list",
        "\"in\"|7|spec.source.files.path must be text",
        "]}]}|]}]|the spec is not valid JSON"
      })
  void refusesABadSpecByName(String part, String replacement, String message) {
    String spec = spec("in", KEYED).replace('\'', '"').replace(part, replacement);

    assertThatThrownBy(() -> define(spec))
        .isInstanceOf(FreshetException.class)
        .hasMessageStartingWith(message);
    assertThat(warehouse.latest().tables()).isEmpty();
  }

  @Test
  void refusesDeepNesting() {
    assertThatThrownBy(() -> define("[".repeat(100_000))).hasMessageContaining("nested more than");
  }
}
