package dev.freshet.e2e.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.e2e.support.Certificate;
import dev.freshet.e2e.support.KafkaBroker;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KafkaSyncTest extends JobTestBase {
  private static final String COLUMNS =
      "columns: [{name: id, type: int}, {name: note, type: text}]";
  private static final String KEYED = COLUMNS + ", primaryKey: [id]";
  private static final String ALL = "SELECT * FROM t";

  private KafkaBroker broker;
  private KafkaProducer<String, String> producer;

  @BeforeEach
  void createTopic(KafkaBroker shared) throws Exception {
    broker = shared;
    broker.createTopic(name, 2);
    producer = broker.producer(Map.of());
  }

  @AfterEach
  void closeProducer() {
    producer.close();
  }

  @Test
  void debeziumTakesItsKeyFromTheMessagesAndNeedsNoBeforeImage() throws Exception {
    define("format: DebeziumJson", "", "");
    for (int id = 1; id <= 4; id++) {
      send(id % 2, "{'id': " + id + "}", "{'op': 'c', 'after': {'id': " + id + ", 'note': 'a'}}");
    }
    load();

    send(
        1, "{'id': 1}", "{'op': 'u', 'before': null, 'after': {'id': 1, 'note': 'b', 'added': 7}}");
    send(0, "{'id': 2}", "{'op': 'd', 'before': null, 'after': null}");
    send(0, "{'id': 2}", null);
    send(1, "{'schema': {}, 'payload': {'id': 3}}", null);
    load();

    assertThat(rows(ALL)).containsExactly("1|b|7", "4|a|null");
    assertThat(status("\"position\", lag_ms, rows_written")).isEqualTo(name + " 0:4 1:4|0|5");
  }

  @Test
  void readsCsvCanalAndJsonWithTombstones() throws Exception {
    send(0, "1", "{'id': 1, 'note': 'a'}");
    send(0, "2", "{'id': 2, 'note': 'b'}");
    send(0, "1", null);
    define("format: Json", "", KEYED);
    load();
    send(0, null, "3,'c, d'\n4,");
    define("format: Csv", "", KEYED);
    load();
    send(0, null, "{'type': 'UPDATE', 'data': [{'id': '5', 'note': 'b'}], 'old': [{'id': '2'}]}");
    define("format: CanalJson", "", KEYED);
    load();

    assertThat(rows(ALL)).containsExactly("3|c, d", "4|null", "5|b");
  }

  @Test
  void aKillOnEitherSideOfTheCommitDoublesNothing() throws Exception {
    define("", "", COLUMNS);
    sendRows(1, 2);
    loadAndDie(Death.BEFORE_COMMIT);
    assertThat(rows(ALL)).isEmpty();
    loadAndDie(Death.AFTER_COMMIT);
    sendRows(3);
    load();

    assertThat(rows("SELECT id FROM t")).containsExactly("1", "2", "3");
  }

  @Test
  void twoRunnersAtOnceWriteEachMessageOnceAndFindNewPartitions() throws Exception {
    define("", "", COLUMNS);
    follow();
    follow();
    for (int id = 0; id < 5; id++) {
      sendRows(id);
      String count = Integer.toString(id + 1);
      eventually(() -> assertThat(rows("SELECT count(DISTINCT id) FROM t")).containsExactly(count));
    }
    broker.admin().createPartitions(Map.of(name, NewPartitions.increaseTo(3))).all().get();
    send(2, null, "{'id': 5}");

    eventually(() -> assertThat(rows("SELECT max(id) FROM t")).containsExactly("5"));
    stopFollowing();
    assertThat(rows(ALL)).hasSize(6);
  }

  @Test
  void abortedTransactionsAreLeftOutAndLatestStartsAfterWhatIsThere() throws Exception {
    sendRows(1);
    define("startFrom: Latest", "", COLUMNS);
    load();
    try (KafkaProducer<String, String> transactional =
        broker.producer(Map.of("transactional.id", name))) {
      transactional.initTransactions();
      for (int id = 2; id <= 3; id++) {
        transactional.beginTransaction();
        transactional.send(new ProducerRecord<>(name, 0, null, "{\"id\": " + id + "}")).get();
        (id == 2
                ? (Runnable) transactional::abortTransaction
                : (Runnable) transactional::commitTransaction)
            .run();
      }
    }

    eventually(
        () -> {
          load();
          assertThat(rows("SELECT id FROM t")).containsExactly("3");
        });
  }

  @Test
  void aBadMessageStallsAtItsOffsetUntilThereIsADeadLetterTable() throws Exception {
    define("", "", KEYED);
    sendRows(1);
    send(0, null, "{'id': 'two'}");
    sendRows(3);

    assertThatThrownBy(this::load)
        .hasMessageStartingWith(
            "topic " + name + ", partition 0, offset 1, column id: invalid input");
    assertThat(rows("SELECT id FROM t")).containsExactly("1");
    assertThat(status("error LIKE '%offset 1%', behind_since IS NOT NULL")).isEqualTo("t|t");

    define("", "onBadRecord: {deadLetterTable: rejects},", KEYED);
    load();
    load();
    assertThat(rows("SELECT id FROM t")).containsExactly("1", "3");
    assertThat(rows("SELECT record FROM rejects")).containsExactly("{\"id\": \"two\"}");
    assertThat(status("rows_rejected, error")).isEqualTo("1|null");
  }

  @Test
  void aDroppedOffsetStallsUntilAResnapshotWhichHandsOnOnlyTheDifference() throws Exception {
    define("", "", KEYED);
    sendRows(1, 2, 3);
    load();
    freshet.createDynamicTable("copy", "incremental", ALL);
    freshet.refresh("copy");
    sendRows(1, 2, 3, 4);
    broker
        .admin()
        .deleteRecords(Map.of(new TopicPartition(name, 0), RecordsToDelete.beforeOffset(4)))
        .all()
        .get();

    assertThatThrownBy(this::load)
        .hasMessageContaining("partition 0, offset 3 is no longer in Kafka");
    resnapshot();
    load();
    freshet.refresh("copy");

    assertThat(rows("SELECT id FROM copy")).containsExactly("1", "2", "3", "4");
    assertThat(freshet.history("copy", "rows_inserted, rows_deleted")).endsWith(List.of("1", "0"));
  }

  @Test
  void logsInWithSaslOrACertificateOverTls() throws Exception {
    broker
        .admin()
        .alterUserScramCredentials(
            List.of(
                new UserScramCredentialUpsertion(
                    "scrammed",
                    new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096),
                    "hunter2")))
        .all()
        .get();
    String spec =
        "source: {kafka: {bootstrapServers: '%s', secretRef: {name: login}}}, tables: [{source: %s, target: t, %s}]";
    define(String.format(spec, broker.saslAddress(), name, COLUMNS));
    secret.putAll(
        Map.of(
            "username",
            "reader",
            "password",
            "wrong-password",
            "ca.crt",
            broker.certificate().pem()));
    assertThatThrownBy(this::load)
        .hasMessageContaining("Authentication failed")
        .hasMessageNotContaining("wrong-password");

    sendRows(1);
    secret.put("password", "se\"cr\\et\n");
    load();
    sendRows(2);
    secret.putAll(
        Map.of("username", "scrammed", "password", "hunter2", "mechanism", "SCRAM-SHA-512"));
    eventually(this::load);
    sendRows(3);
    secret.keySet().retainAll(Set.of("ca.crt"));
    secret.putAll(
        Map.of("tls.crt", broker.certificate().pem(), "tls.key", broker.certificate().keyPem()));
    define(String.format(spec, broker.mutualTlsAddress(), name, COLUMNS));
    load();
    assertThat(rows("SELECT id FROM t")).containsExactly("1", "2", "3");

    secret.put("ca.crt", new Certificate(folder).pem());
    assertThatThrownBy(this::load).hasMessageContaining("SSL handshake failed");
  }

  private void define(String kafka, String job, String table) {
    define(
        String.format(
            "source: {kafka: {bootstrapServers: '%s', %s}}, %s tables: [{source: %s, target: t, %s}]",
            broker.address(), kafka, job, name, table));
  }

  private void sendRows(int... ids) throws Exception {
    for (int id : ids) {
      send(0, null, "{'id': " + id + ", 'note': 'a'}");
    }
  }

  private void send(int partition, String key, String value) throws Exception {
    UnaryOperator<String> json = text -> text == null ? null : text.replace('\'', '"');
    producer.send(new ProducerRecord<>(name, partition, json.apply(key), json.apply(value))).get();
  }
}
