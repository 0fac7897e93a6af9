package dev.freshet.e2e.support;

import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import scala.Option;

/** A Kafka broker and its ZooKeeper in this process, with a plain listener and a protected one. */
public final class KafkaBroker implements AutoCloseable {
  private final Path folder = Files.createTempDirectory("freshet-kafka");
  private final Certificate certificate = new Certificate(folder);
  private final String plainAddress = "127.0.0.1:" + Commands.freePort();
  private final String saslAddress = "127.0.0.1:" + Commands.freePort();
  private final String mutualTlsAddress = "127.0.0.1:" + Commands.freePort();
  private final ServerCnxnFactory zooKeeper;
  private final KafkaServer broker;
  private final Admin admin;

  public KafkaBroker() throws IOException, InterruptedException {
    System.setProperty("zookeeper.forceSync", "no");
    File data = folder.resolve("zookeeper").toFile();
    zooKeeper = ServerCnxnFactory.createFactory(new InetSocketAddress("127.0.0.1", 0), 16);
    zooKeeper.startup(new ZooKeeperServer(data, data, 5000));
    Properties settings = new Properties();
    settings.put("zookeeper.connect", "127.0.0.1:" + zooKeeper.getLocalPort());
    settings.put("zookeeper.session.timeout.ms", "90000");
    settings.put("zookeeper.connection.timeout.ms", "90000");
    settings.put("log.dirs", folder.resolve("log").toString());
    settings.put(
        "listeners",
        "PLAINTEXT://"
            + plainAddress
            + ",SASL_SSL://"
            + saslAddress
            + ",SSL://"
            + mutualTlsAddress);
    settings.put("sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-512");
    settings.put(
        "listener.name.sasl_ssl.plain.sasl.jaas.config",
        "org.apache.kafka.common.security.plain.PlainLoginModule required user_reader=\"se\\\"cr\\\\et\";");
    settings.put(
        "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config",
        "org.apache.kafka.common.security.scram.ScramLoginModule required;");
    settings.put("listener.name.ssl.ssl.client.auth", "required");
    settings.put("ssl.keystore.type", "PEM");
    settings.put("ssl.keystore.key", certificate.keyPem());
    settings.put("ssl.keystore.certificate.chain", certificate.pem());
    settings.put("ssl.truststore.type", "PEM");
    settings.put("ssl.truststore.certificates", certificate.pem());
    for (String single : List.of("replication.factor", "min.isr", "num.partitions")) {
      settings.put("transaction.state.log." + single, "1");
    }
    settings.put("log.cleaner.enable", "false");
    settings.put("controlled.shutdown.enable", "false");
    broker = new KafkaServer(new KafkaConfig(settings), Time.SYSTEM, Option.empty(), false);
    broker.startup();
    admin = Admin.create(Map.of("bootstrap.servers", plainAddress));
  }

  public String address() {
    return plainAddress;
  }

  /** Over TLS, it takes SCRAM-SHA-512, and PLAIN for the user reader with the password se"cr\et. */
  public String saslAddress() {
    return saslAddress;
  }

  /** It wants its own certificate from the client too. */
  public String mutualTlsAddress() {
    return mutualTlsAddress;
  }

  public Certificate certificate() {
    return certificate;
  }

  public Admin admin() {
    return admin;
  }

  /** Returns once every partition has its leader. */
  public void createTopic(String name, int partitions)
      throws InterruptedException, ExecutionException {
    admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1))).all().get();
    try (KafkaProducer<String, String> producer = producer(Map.of())) {
      producer.partitionsFor(name);
    }
  }

  public KafkaProducer<String, String> producer(Map<String, Object> extra) {
    Map<String, Object> settings =
        new HashMap<>(Map.of("bootstrap.servers", plainAddress, "enable.idempotence", true));
    settings.putAll(extra);
    return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  @Override
  public void close() throws IOException {
    admin.close(Duration.ZERO);
    broker.shutdown();
    zooKeeper.shutdown();
    Commands.removeTree(folder);
  }
}
