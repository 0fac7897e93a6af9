package dev.freshet.connector.kafka;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.secret.Credentials;
import dev.freshet.data.vector.Batch;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.SourceSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/**
 * The settings of Kafka's clients. A Secret gives only values, never the name of a setting or
 * class.
 */
final class ClientSettings {
  private static final List<String> MECHANISMS = List.of("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512");
  private static final int TIMEOUT_MILLIS = 15_000;

  private ClientSettings() {}

  static Map<String, Object> common(SourceContext context, Credentials secret) {
    SourceSpec spec = context.spec().source();
    Map<String, Object> settings = new HashMap<>();
    settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, spec.address());
    settings.put(CommonClientConfigs.CLIENT_ID_CONFIG, context.uniqueName());
    settings.put(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
    settings.put(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
    SourceSpec.Tls tls =
        spec.secretName().isPresent()
            ? spec.tlsWith(secret)
            : spec.tls().orElse(SourceSpec.Tls.DISABLE);
    boolean usesSasl =
        secret.get(Credentials.USERNAME).or(() -> secret.get(Credentials.PASSWORD)).isPresent();
    settings.put(
        CommonClientConfigs.SECURITY_PROTOCOL_CONFIG,
        (usesSasl ? "SASL_" : "") + (tls == SourceSpec.Tls.DISABLE ? "PLAINTEXT" : "SSL"));
    if (usesSasl) {
      addSasl(secret, settings);
    }
    addCertificates(secret, settings);
    return settings;
  }

  static Map<String, Object> consumer(Map<String, Object> common) {
    Map<String, Object> settings = new HashMap<>(common);
    // By default, a client that finds its offset gone goes on from another without a word.
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    settings.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, Batch.TARGET_ROWS);
    settings.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 4 << 20);
    settings.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 16 << 20);
    settings.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
    // A question about offsets waits behind an open fetch.
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50);
    return settings;
  }

  private static void addSasl(Credentials secret, Map<String, Object> settings) {
    String mechanism = secret.get("mechanism").orElse(MECHANISMS.get(0)).toUpperCase(Locale.ROOT);
    if (!MECHANISMS.contains(mechanism)) {
      throw new FreshetException(
          SqlState.INVALID_AUTHORIZATION,
          "the Secret's mechanism must be one of " + String.join(", ", MECHANISMS));
    }
    Class<?> module = mechanism.equals("PLAIN") ? PlainLoginModule.class : ScramLoginModule.class;
    settings.put(SaslConfigs.SASL_MECHANISM, mechanism);
    settings.put(
        SaslConfigs.SASL_JAAS_CONFIG,
        String.format(
            "%s required username=%s password=%s;",
            module.getName(),
            quoted(secret.require(Credentials.USERNAME)),
            quoted(secret.require(Credentials.PASSWORD))));
  }

  private static void addCertificates(Credentials secret, Map<String, Object> settings) {
    if (secret.get(Credentials.CA_CERTIFICATE).isPresent()) {
      settings.put(SslConfigs.SSL_TRUSTSTORE_TYPE_CONFIG, "PEM");
      settings.put(
          SslConfigs.SSL_TRUSTSTORE_CERTIFICATES_CONFIG,
          secret.require(Credentials.CA_CERTIFICATE));
    }
    if (secret.get("tls.crt").isPresent()) {
      settings.put(SslConfigs.SSL_KEYSTORE_TYPE_CONFIG, "PEM");
      settings.put(SslConfigs.SSL_KEYSTORE_CERTIFICATE_CHAIN_CONFIG, secret.require("tls.crt"));
      settings.put(SslConfigs.SSL_KEYSTORE_KEY_CONFIG, secret.require("tls.key"));
    }
  }

  private static String quoted(String text) {
    return '"'
        + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n").replace("\r", "\\r")
        + '"';
  }
}
