package dev.freshet.refresh.foreign;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An outside database. Its stored options name a Secret, and never hold a password. */
public final class ForeignServer {
  public static final String WRAPPER = "jdbc";
  private static final String PROPERTY_PREFIX = "foreign.server.";

  /** The driver's other parameters can hold passwords, load classes and write files. */
  private static final Pattern URL =
      Pattern.compile(
          "jdbc:postgresql://(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?/[^?/\\s]+(?<tls>\\?sslmode=(disable|prefer|require|verify-ca|verify-full))?");

  private static final Pattern SECRET_NAME =
      Pattern.compile("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?");
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");

  private final String name;
  private final Map<String, String> options;
  private final Matcher url;

  /** No error repeats an option's value, which may have a password in it by mistake. */
  public ForeignServer(String name, Map<String, String> options) {
    this.name = name;
    this.options = new TreeMap<>(options);
    for (String key : options.keySet()) {
      if (!List.of("url", "secret").contains(key)) {
        throw invalid(
            "unknown option \""
                + key
                + "\": a server has a url, and a secret that holds its username and password");
      }
    }
    url = URL.matcher(options.getOrDefault("url", ""));
    if (!url.matches()) {
      throw invalid(
          "option \"url\" must be like jdbc:postgresql://host:5432/database, with no user, no password and no parameter but sslmode");
    }
    if (!SECRET_NAME.matcher(options.getOrDefault("secret", "")).matches()) {
      throw invalid(
          "option \"secret\" must be the name of a Secret with the keys username and password");
    }
  }

  private static FreshetException invalid(String message) {
    return new FreshetException(SqlState.INVALID_PARAMETER_VALUE, message);
  }

  public static Optional<ForeignServer> find(WarehouseVersion version, String name) {
    return Optional.ofNullable(version.properties().get(PROPERTY_PREFIX + name))
        .map(stored -> new ForeignServer(name, StoredOptions.read(stored)));
  }

  /** Makes the commit depend on the server. */
  public static Optional<ForeignServer> find(Transaction transaction, String name) {
    transaction.warehouseProperty(PROPERTY_PREFIX + name);
    return find(transaction.current(), name);
  }

  public static FreshetException missing(String name) {
    return new FreshetException(
        SqlState.UNDEFINED_OBJECT, "server \"" + name + "\" does not exist");
  }

  public void store(Transaction transaction) {
    transaction.setWarehouseProperty(PROPERTY_PREFIX + name, StoredOptions.write(options));
  }

  public void drop(Transaction transaction) {
    transaction.setWarehouseProperty(PROPERTY_PREFIX + name, null);
  }

  public String name() {
    return name;
  }

  public Map<String, String> options() {
    return Collections.unmodifiableMap(options);
  }

  String url() {
    return options.get("url");
  }

  String secretName() {
    return options.get("secret");
  }

  /**
   * The driver's settings. The server is verified, unless it is local or its URL says otherwise.
   */
  Properties login(Map<String, String> secret) {
    Properties login = new Properties();
    login.setProperty("user", valueOf(secret, "username"));
    login.setProperty("password", valueOf(secret, "password"));
    login.setProperty("ApplicationName", "freshet lookup");
    String authority = secret.get("ca.crt");
    if (url.group("tls") == null) {
      login.setProperty(
          "sslmode",
          authority == null && LOOPBACK.matcher(url.group("host")).matches()
              ? "disable"
              : "verify-full");
    }
    if (authority != null) {
      login.setProperty("sslfactory", "org.postgresql.ssl.SingleCertValidatingFactory");
      login.setProperty("sslfactoryarg", authority.strip());
    } else if (url.group("tls") == null || url.group("tls").contains("verify")) {
      login.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
    }
    return login;
  }

  /** Without the line break that a value gets from {@code echo} or an editor. */
  private String valueOf(Map<String, String> secret, String key) {
    if (!secret.containsKey(key)) {
      throw new FreshetException(
          SqlState.INVALID_AUTHORIZATION, "Secret " + secretName() + " has no key \"" + key + "\"");
    }
    return secret.get(key).replaceFirst("\\r?\\n\\z", "");
  }
}
