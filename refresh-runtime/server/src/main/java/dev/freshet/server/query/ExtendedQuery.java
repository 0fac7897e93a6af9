package dev.freshet.server.query;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Literal;
import dev.freshet.server.wire.Format;
import dev.freshet.server.wire.Message;
import dev.freshet.server.wire.MessageReader;
import dev.freshet.server.wire.MessageWriter;
import dev.freshet.sql.catalog.WireType;
import dev.freshet.sql.session.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Parse, Bind, Describe, Execute and Close, with the statements and portals that they name. */
final class ExtendedQuery {
  private static final int MAX_PREPARED_STATEMENTS = 10_000;
  private static final int MAX_PORTALS = 100;
  private static final String UNNAMED = "";

  private final MessageReader reader;
  private final MessageWriter writer;
  private final Session session;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private final Map<String, Portal> portals = new HashMap<>();

  ExtendedQuery(MessageReader reader, MessageWriter writer, Session session) {
    this.reader = reader;
    this.writer = writer;
    this.session = session;
    session.holdings().trackPrepared(statements.keySet());
  }

  void answer(Message message) {
    switch (message.type()) {
      case 'P':
        parse(message);
        break;
      case 'B':
        bind(message);
        break;
      case 'D':
        describe(message);
        break;
      case 'E':
        execute(message);
        break;
      case 'C':
        close(message);
        break;
      default:
        throw MessageReader.unexpected(message);
    }
  }

  private void parse(Message message) {
    String name = message.readString();
    String sql = message.readString();
    List<SqlType> declaredTypes = new ArrayList<>();
    for (int left = message.readUnsignedShort(); left > 0; left--) {
      declaredTypes.add(WireType.declaredBy(message.readInt()));
    }
    if (name.equals(UNNAMED)) {
      statements.remove(name);
    }
    requireRoom(
        statements,
        name,
        "prepared statement",
        SqlState.DUPLICATE_PREPARED_STATEMENT,
        MAX_PREPARED_STATEMENTS);
    statements.put(name, new PreparedStatement(session, sql, declaredTypes));
    writer.begin('1').end();
  }

  private void bind(Message message) {
    String name = message.readString();
    PreparedStatement statement = statement(message.readString());
    if (name.equals(UNNAMED)) {
      closePortal(name);
    }
    requireRoom(portals, name, "portal", SqlState.DUPLICATE_PORTAL, MAX_PORTALS);
    List<Literal> parameters = statement.readParameters(message, session.settings().zone());
    List<Format> formats = Format.readList(message, statement.columns().size());
    portals.put(name, new Portal(session, writer, statement, parameters, formats));
    writer.begin('2').end();
  }

  private void describe(Message message) {
    if (namesPortal(message)) {
      portal(message.readString()).describe();
      return;
    }
    PreparedStatement statement = statement(message.readString());
    writer.begin('t').putShort(statement.parameterTypes().size());
    statement.parameterTypes().forEach(type -> writer.putInt(WireType.oidOf(type)));
    writer.end();
    RowWriter.ofText(writer, statement.columns(), session.settings().zone()).describe();
  }

  private void execute(Message message) {
    Portal portal = portal(message.readString());
    int maxRows = message.readInt();
    // Statements up to a Sync succeed or fail together. A client may expect no answer before it
    // sends Sync or Flush, so waiting to see whether this statement stands alone is safe.
    if (reader.peekType() != 'S') {
      session.beginGroup();
    }
    portal.execute(new WireClient(reader, writer), maxRows);
  }

  private void close(Message message) {
    if (namesPortal(message)) {
      closePortal(message.readString());
    } else {
      statements.remove(message.readString());
    }
    writer.begin('3').end();
  }

  void closePortals() {
    List.copyOf(portals.keySet()).forEach(this::closePortal);
  }

  private void closePortal(String name) {
    Optional.ofNullable(portals.remove(name)).ifPresent(Portal::close);
  }

  private static boolean namesPortal(Message message) {
    char kind = message.readChar();
    if (kind != 'P' && kind != 'S') {
      throw new FreshetException(
          SqlState.PROTOCOL_VIOLATION, "invalid message subtype " + (int) kind);
    }
    return kind == 'P';
  }

  private PreparedStatement statement(String name) {
    return find(statements, name, "prepared statement", SqlState.UNKNOWN_PREPARED_STATEMENT);
  }

  private Portal portal(String name) {
    return find(portals, name, "portal", SqlState.UNKNOWN_PORTAL);
  }

  private static <T> T find(Map<String, T> byName, String name, String noun, SqlState ifMissing) {
    T found = byName.get(name);
    if (found == null) {
      throw new FreshetException(ifMissing, noun + " \"" + name + "\" does not exist");
    }
    return found;
  }

  private static void requireRoom(
      Map<String, ?> byName, String name, String noun, SqlState ifTaken, int limit) {
    if (byName.containsKey(name)) {
      throw new FreshetException(ifTaken, noun + " \"" + name + "\" already exists");
    }
    if (byName.size() >= limit) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED, "a session may hold at most " + limit + " " + noun + "s");
    }
  }
}
