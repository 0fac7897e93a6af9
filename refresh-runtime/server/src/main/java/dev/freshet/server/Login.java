package dev.freshet.server;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.server.auth.ScramExchange;
import dev.freshet.server.auth.ScramVerifier;
import dev.freshet.server.wire.Message;
import dev.freshet.server.wire.MessageReader;
import dev.freshet.server.wire.MessageWriter;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.session.Database;
import dev.freshet.sql.session.Session;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The start of a connection, up to the point at which the client has proved who it is. */
final class Login {
  private static final int PROTOCOL_MAJOR_VERSION = 3;
  private static final int CANCEL_REQUEST = 80877102;
  private static final int TLS_REQUEST = 80877103;
  private static final int GSS_REQUEST = 80877104;
  private static final String EXTENSION_PREFIX = "_pq_.";

  private static final Pattern OPTION =
      Pattern.compile("(?:-c\\s*|--)([^\\s=]+)=((?:\\\\.|\\S)*+)\\s*");

  private static final int AUTHENTICATION_OK = 0;
  private static final int SASL_OFFER = 10;
  private static final int SASL_CONTINUE = 11;
  private static final int SASL_FINAL = 12;

  private final MessageReader reader;
  private final MessageWriter writer;
  private final ScramVerifier password;
  private final SessionRegistry sessions;

  Login(
      MessageReader reader,
      MessageWriter writer,
      ScramVerifier password,
      SessionRegistry sessions) {
    this.reader = reader;
    this.writer = writer;
    this.password = password;
    this.sessions = sessions;
  }

  /** The settings that the client asks for, or nothing if it came only to cancel a statement. */
  Optional<Map<String, String>> run() {
    Message startup = reader.readStartup();
    int code = startup.readInt();
    Set<Integer> declined = new HashSet<>();
    while ((code == TLS_REQUEST || code == GSS_REQUEST) && declined.add(code)) {
      writer.declineEncryption();
      startup = reader.readStartup();
      code = startup.readInt();
    }
    if (code == CANCEL_REQUEST) {
      sessions
          .find(SessionRegistry.key(startup.readInt(), startup.readInt()))
          .ifPresent(Session::cancel);
      return Optional.empty();
    }
    Map<String, String> settings = negotiate(code >>> 16, code & 0xffff, startup);
    String user = Objects.requireNonNullElse(settings.remove("user"), "");
    String database = Objects.requireNonNullElse(settings.remove("database"), user);
    authenticate(user);
    if (!database.equals(Database.NAME)) {
      throw new FreshetException(
          SqlState.UNKNOWN_DATABASE,
          "database \"" + database + "\" does not exist: connect to \"" + Database.NAME + "\"");
    }
    return Optional.of(settings);
  }

  private Map<String, String> negotiate(int major, int minor, Message startup) {
    if (major != PROTOCOL_MAJOR_VERSION) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "unsupported frontend protocol " + major + "." + minor + ": the server speaks 3.0");
    }
    Map<String, String> settings = new LinkedHashMap<>();
    List<String> extensions = new ArrayList<>();
    for (String name = startup.readString(); !name.isEmpty(); name = startup.readString()) {
      String value = startup.readString();
      if (name.startsWith(EXTENSION_PREFIX)) {
        extensions.add(name);
      } else if (name.equals("options")) {
        settings.putAll(parseOptions(value));
      } else {
        settings.put(name, value);
      }
    }
    if (minor > 0 || !extensions.isEmpty()) {
      writer.begin('v').putInt(PROTOCOL_MAJOR_VERSION << 16).putInt(extensions.size());
      extensions.forEach(writer::putString);
      writer.end();
    }
    return settings;
  }

  /** Reads PGOPTIONS, in which a backslash makes the next character part of the value. */
  private static Map<String, String> parseOptions(String options) {
    Map<String, String> settings = new LinkedHashMap<>();
    String text = options.strip();
    Matcher option = OPTION.matcher(text);
    for (int at = 0; at < text.length(); at = option.end()) {
      if (!option.region(at, text.length()).lookingAt()) {
        throw new FreshetException(
            SqlState.SYNTAX_ERROR, "invalid options: write each as -c name=value");
      }
      settings.put(option.group(1).replace('-', '_'), option.group(2).replaceAll("\\\\(.)", "$1"));
    }
    return settings;
  }

  /** An unknown user goes through the same steps, and gets the same answer, as a wrong password. */
  private void authenticate(String user) {
    writer.begin('R').putInt(SASL_OFFER).putString(ScramExchange.MECHANISM).putChar('\0').end();
    Message first = awaitResponse();
    byte[] clientFirst =
        first.readString().equals(ScramExchange.MECHANISM) ? first.readValue() : null;
    if (clientFirst == null) {
      throw new FreshetException(
          SqlState.PROTOCOL_VIOLATION, "the client must log in with " + ScramExchange.MECHANISM);
    }
    ScramExchange exchange = new ScramExchange(password, Message.decode(clientFirst));
    writer.begin('R').putInt(SASL_CONTINUE).putText(exchange.challenge()).end();
    Optional<String> signature = exchange.finish(Message.decode(awaitResponse().readRest()));
    if (signature.isEmpty() || !user.equals(SessionSettings.USER)) {
      throw new FreshetException(
          SqlState.INVALID_PASSWORD, "password authentication failed for user \"" + user + "\"");
    }
    writer.begin('R').putInt(SASL_FINAL).putText(signature.get()).end();
    writer.begin('R').putInt(AUTHENTICATION_OK).end();
  }

  private Message awaitResponse() {
    writer.flush();
    Message response = reader.read();
    if (response.type() != 'p') {
      throw MessageReader.unexpected(response);
    }
    return response;
  }
}
