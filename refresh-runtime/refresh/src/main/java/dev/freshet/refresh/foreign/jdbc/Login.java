package dev.freshet.refresh.foreign.jdbc;

import dev.freshet.data.secret.Credentials;
import dev.freshet.data.secret.TrustStores;
import dev.freshet.refresh.foreign.source.Connectors;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** Connects to a database. The server is verified, unless it is local or its URL says otherwise. */
public final class Login {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(15);

  private final JdbcUrl url;
  private final String user;
  private final String password;
  private final Optional<String> authority;

  public Login(JdbcUrl url, Credentials secret) {
    this.url = url;
    user = secret.require(Credentials.USERNAME);
    password = secret.require(Credentials.PASSWORD);
    authority = secret.get(Credentials.CA_CERTIFICATE).map(String::strip);
  }

  JdbcUrl url() {
    return url;
  }

  public Connection connect() throws SQLException {
    return connect(LONGEST_WAIT);
  }

  Connection connect(Duration timeout) throws SQLException {
    long waitMillis = Math.min(timeout.toMillis(), LONGEST_WAIT.toMillis());
    Properties settings = new Properties();
    settings.putAll(Map.of("user", user, "password", password));
    if (url.isPostgres()) {
      settings.putAll(postgresSettings(waitMillis));
    } else if (url.isMysql()) {
      settings.putAll(mysqlSettings(waitMillis));
      if (authority.isPresent()) {
        return connectTrusting(authority.get(), settings);
      }
    }
    return connect(settings);
  }

  private Connection connect(Properties settings) throws SQLException {
    for (Iterator<Driver> drivers = Connectors.providers(Driver.class).iterator();
        drivers.hasNext(); ) {
      Driver driver = drivers.next();
      if (driver.acceptsURL(url.text())) {
        return driver.connect(url.text(), settings);
      }
    }
    throw new SQLException("no JDBC driver takes its url: add the driver's jar to lib/connectors");
  }

  private boolean isLocal() {
    return authority.isEmpty() && url.isLoopback();
  }

  private Map<String, String> postgresSettings(long waitMillis) {
    String tls = url.tlsMode().orElse(isLocal() ? "disable" : "verify-full");
    Map<String, String> settings = new HashMap<>();
    settings.put("ApplicationName", "freshet");
    settings.put("loginTimeout", String.valueOf(waitMillis / 1000.0));
    settings.put("binaryTransfer", "false");
    settings.put("sslmode", tls);
    if (authority.isPresent()) {
      settings.put("sslfactory", "org.postgresql.ssl.SingleCertValidatingFactory");
      settings.put("sslfactoryarg", authority.get());
    } else if (tls.contains("verify")) {
      settings.put("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
    }
    return settings;
  }

  private Map<String, String> mysqlSettings(long waitMillis) {
    return Map.of(
        "sslMode", url.tlsMode().orElse(isLocal() ? "DISABLED" : "VERIFY_IDENTITY"),
        "enabledTLSProtocols", "TLSv1.2,TLSv1.3",
        "allowPublicKeyRetrieval", String.valueOf(isLocal()),
        "connectTimeout", String.valueOf(waitMillis),
        "socketTimeout", String.valueOf(waitMillis),
        "characterEncoding", "UTF-8",
        "serverTimezone", "UTC",
        "tinyInt1isBit", "false",
        "yearIsDateType", "false");
  }

  /** MySQL's driver takes an authority only as a file. */
  private Connection connectTrusting(String certificates, Properties settings) throws SQLException {
    try {
      Path file = TrustStores.write(certificates, List.of(), "");
      try {
        settings.put("trustCertificateKeyStoreUrl", file.toUri().toString());
        return connect(settings);
      } finally {
        Files.delete(file);
      }
    } catch (IOException | GeneralSecurityException e) {
      throw new SQLException("cannot use the Secret's ca.crt: " + e.getMessage(), e);
    }
  }

  /** Later lines of a driver's message speak of a query that the user did not write. */
  public static String reasonOf(Exception failure) {
    return failure.getCause() instanceof SocketTimeoutException
        ? "no answer within the timeout"
        : String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }
}
