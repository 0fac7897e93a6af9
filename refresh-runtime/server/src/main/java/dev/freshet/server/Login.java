package dev.freshet.server;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.server.auth.ScramExchange;
import dev.freshet.server.wire.Message;
import dev.freshet.server.wire.MessageReader;
import dev.freshet.server.wire.MessageWriter;
import dev.freshet.sql.session.Database;
import dev.freshet.sql.session.Session;
import dev.freshet.storage.access.Role;
import java.io.IOException;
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

  private final Link link;
  private final Admission admission;
  private final SessionRegistry sessions;
  private final Map<String, String> settings = new LinkedHashMap<>();

  Login(Link link, Admission admission, SessionRegistry sessions) {
    this.link = link;
    this.admission = admission;
    this.sessions = sessions;
  }

  /** Those that the client has asked for. */
  Map<String, String> settings() {
    return settings;
  }

  /** Who the client is, or nothing if it came only to cancel a statement. */
  Optional<Role> run() throws IOException {
    Message startup = link.reader().readStartup();
    int code = startup.readInt();
    Set<Integer> answered = new HashSet<>();
    while ((code == TLS_REQUEST || code == GSS_REQUEST) && answered.add(code)) {
      if (code == TLS_REQUEST) {
        link.startTls();
      } else {
        link.writer().answerEncryptionRequest('N');
      }
      startup = link.reader().readStartup();
      code = startup.readInt();
    }
    if (code == CANCEL_REQUEST) {
      sessions
          .find(SessionRegistry.key(startup.readInt(), startup.readInt()))
          .ifPresent(Session::cancel);
      return Optional.empty();
    }
    if (admission.tls.isRequired() && !link.isSecured()) {
      throw new FreshetException(
          SqlState.INVALID_AUTHORIZATION,
          "this server takes only connections with TLS: set sslmode");
    }
    negotiate(code >>> 16, code & 0xffff, startup);
    String user = Objects.requireNonNullElse(settings.remove("user"), "");
    String database = Objects.requireNonNullElse(settings.remove("database"), user);
    Role role = authenticate(user);
    if (!database.equals(Database.NAME)) {
      throw new FreshetException(
          SqlState.UNKNOWN_DATABASE,
          "database \"" + database + "\" does not exist: connect to \"" + Database.NAME + "\"");
    }
    return Optional.of(role);
  }

  private void negotiate(int major, int minor, Message startup) {
    MessageWriter writer = link.writer();
    if (major != PROTOCOL_MAJOR_VERSION) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "unsupported frontend protocol " + major + "." + minor + ": the server speaks 3.0");
    }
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
  private Role authenticate(String user) {
    MessageWriter writer = link.writer();
    Optional<byte[]> certificateHash = link.certificateHash();
    writer.begin('R').putInt(SASL_OFFER);
    ScramExchange.mechanisms(certificateHash).forEach(writer::putString);
    writer.putChar('\0').end();
    Message first = awaitResponse();
    String mechanism = first.readString();
    String clientFirst = Message.decode(Objects.requireNonNullElse(first.readValue(), new byte[0]));
    Optional<Role> role = admission.passwords.role(user);
    ScramExchange exchange =
        new ScramExchange(
            admission.passwords.verifierOf(user, role), certificateHash, mechanism, clientFirst);
    writer.begin('R').putInt(SASL_CONTINUE).putText(exchange.challenge()).end();
    Optional<String> signature = exchange.finish(Message.decode(awaitResponse().readRest()));
    if (signature.isEmpty()) {
      throw new FreshetException(
          SqlState.INVALID_PASSWORD, "password authentication failed for user \"" + user + "\"");
    }
    writer.begin('R').putInt(SASL_FINAL).putText(signature.get()).end();
    writer.begin('R').putInt(AUTHENTICATION_OK).end();
    return role.orElseThrow();
  }

  private Message awaitResponse() {
    link.writer().flush();
    Message response = link.reader().read();
    if (response.type() != 'p') {
      throw MessageReader.unexpected(response);
    }
    return response;
  }
}
