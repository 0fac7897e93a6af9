package dev.freshet.data.secret;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The keys of a Secret. */
public final class Credentials {
  public static final Credentials NONE = new Credentials(null, Map.of());

  public static final String USERNAME = "username";
  public static final String PASSWORD = "password";
  public static final String CA_CERTIFICATE = "ca.crt";

  private final String secretName;
  private final Map<String, String> values;

  public Credentials(String secretName, Map<String, String> values) {
    this.secretName = secretName;
    this.values = Map.copyOf(values);
  }

  /** Without the line break that a value gets from {@code echo} or an editor. */
  public Optional<String> get(String key) {
    return Optional.ofNullable(values.get(key)).map(value -> value.replaceFirst("\\r?\\n\\z", ""));
  }

  public String require(String key) {
    return get(key)
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.INVALID_AUTHORIZATION,
                    "Secret " + secretName + " has no key \"" + key + "\""));
  }

  /** Whether a host's name or address is that of this machine, so that no one else can listen. */
  public static boolean isLoopback(String host) {
    return host.matches("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
  }

  /** An error for the user from a library's, whose messages may quote what it was given. */
  public FreshetException failure(String place, Throwable cause) {
    Set<String> messages = new LinkedHashSet<>();
    for (Throwable link = cause; link != null && messages.size() < 5; link = link.getCause()) {
      String message = Objects.toString(link.getMessage(), link.getClass().getSimpleName());
      if (link.getCause() == null || !message.equals(link.getCause().toString())) {
        messages.add(message.replaceAll("\\s*\\R\\s*", " "));
      }
    }
    String text = String.join(": ", messages);
    for (String key : List.of(PASSWORD, "tls.key")) {
      String secret = get(key).orElse("");
      // Hiding a password that is also a user's or a database's name would only give it away.
      if (!secret.isEmpty() && !get(USERNAME).equals(Optional.of(secret))) {
        text = text.replace(secret, "***");
      }
    }
    return new FreshetException(SqlState.IO_ERROR, place + ": " + text);
  }
}
