package dev.freshet.refresh.foreign.jdbc;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.secret.Credentials;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL that holds no login. No error repeats it, as it may have one by mistake. */
public final class JdbcUrl {
  /** These drivers' other parameters can hold passwords, load classes and read or write files. */
  private static final Pattern OF_INCLUDED_DRIVER =
      Pattern.compile(
          "jdbc:(postgresql|mysql)://(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?/[^?/\\s]+(\\?ssl[mM]ode=(?<tls>[a-zA-Z_-]+))?");

  private static final Pattern OF_ANOTHER_DRIVER =
      Pattern.compile(
          "(?is)jdbc:(?!postgresql|mysql)(?!.*(pass|pwd|secret|token|key|[^:]@))\\w+:.+");

  private final String text;
  private final Matcher parts;

  public JdbcUrl(String text) {
    this.text = text;
    parts = OF_INCLUDED_DRIVER.matcher(text);
    if (!parts.matches() && !OF_ANOTHER_DRIVER.matcher(text).matches()) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "option \"url\" must be like jdbc:postgresql://host:5432/database, with no user or password; for PostgreSQL and MySQL, with no parameter but sslmode");
    }
  }

  public boolean isPostgres() {
    return text.startsWith("jdbc:postgresql:");
  }

  boolean isMysql() {
    return text.startsWith("jdbc:mysql:");
  }

  /** As the driver gets it. Those that are included take their parameter with the login. */
  String text() {
    return isPostgres() || isMysql() ? text.replaceFirst("\\?.*", "") : text;
  }

  Optional<String> tlsMode() {
    return Optional.ofNullable(parts.group("tls"));
  }

  boolean isLoopback() {
    return Credentials.isLoopback(parts.group("host"));
  }
}
