package dev.freshet.connector.debezium.postgres;

import dev.freshet.data.secret.Credentials;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.SourceSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.postgresql.Driver;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/** The settings of every connection to a server. */
final class PostgresLogin implements AutoCloseable {
  /**
   * Values are spelled the same whatever the server's defaults, and a job whose machine has
   * vanished loses its lock and its slot within a minute.
   */
  private static final String SESSION =
      "-c IntervalStyle=postgres -c bytea_output=hex -c lc_monetary=C -c statement_timeout=0"
          + " -c idle_in_transaction_session_timeout=0 -c row_security=off"
          + " -c tcp_keepalives_idle=30 -c tcp_keepalives_interval=10 -c tcp_keepalives_count=3";

  private final SourceSpec source;
  private final Map<String, String> settings = new HashMap<>();
  private Path authority;

  PostgresLogin(SourceContext context, Credentials secret) {
    source = context.spec().source();
    settings.put("user", secret.require(Credentials.USERNAME));
    settings.put("password", secret.require(Credentials.PASSWORD));
    settings.put("ApplicationName", context.uniqueName());
    settings.put("options", SESSION);
    settings.put("tcpKeepAlive", "true");
    settings.put("loginTimeout", "15");
    SourceSpec.Tls tls = source.tlsWith(secret);
    settings.put(
        "sslmode",
        tls == SourceSpec.Tls.VERIFY ? "verify-full" : tls.toString().toLowerCase(Locale.ROOT));
    if (tls == SourceSpec.Tls.VERIFY && secret.get(Credentials.CA_CERTIFICATE).isEmpty()) {
      settings.put("sslfactory", DefaultJavaSSLFactory.class.getName());
    } else if (tls == SourceSpec.Tls.VERIFY) {
      try {
        authority = Files.createTempFile("freshet-", ".crt");
        settings.put(
            "sslrootcert",
            Files.writeString(authority, secret.require(Credentials.CA_CERTIFICATE)).toString());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  Connection connect() throws SQLException {
    return connect(Map.of());
  }

  Connection connectForReplication() throws SQLException {
    return connect(
        Map.of(
            "replication",
            "database",
            "preferQueryMode",
            "simple",
            "assumeMinServerVersion",
            "9.4"));
  }

  /** Debezium passes these on to the driver. */
  void addTo(Map<String, String> debezium) {
    settings.forEach((name, value) -> debezium.put("database." + name, value));
    debezium.put("database.dbname", encodedDatabase());
  }

  private Connection connect(Map<String, String> extra) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(settings);
    properties.putAll(extra);
    return new Driver()
        .connect("jdbc:postgresql://" + source.address() + "/" + encodedDatabase(), properties);
  }

  private String encodedDatabase() {
    return URLEncoder.encode(source.database(), StandardCharsets.UTF_8);
  }

  @Override
  public void close() {
    if (authority != null) {
      authority.toFile().delete();
    }
  }
}
