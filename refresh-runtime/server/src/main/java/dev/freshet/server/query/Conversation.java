package dev.freshet.server.query;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.server.wire.ConnectionLost;
import dev.freshet.server.wire.Message;
import dev.freshet.server.wire.MessageReader;
import dev.freshet.server.wire.MessageWriter;
import dev.freshet.server.wire.Severity;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.result.Errors;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.session.Session;
import dev.freshet.sql.session.TransactionState;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Answers the messages of a client that has logged in, until it says goodbye. */
public final class Conversation {
  private final MessageReader reader;
  private final MessageWriter writer;
  private final Session session;
  private final ExtendedQuery extended;
  private final Map<String, String> reportedSettings = new HashMap<>();

  /** After an error in the extended protocol, every message up to the next Sync is dropped. */
  private boolean awaitingSync;

  private final Consumer<Duration> waitLimit;

  /** The consumer is told how long the client may keep silent; zero for any time. */
  public Conversation(
      MessageReader reader, MessageWriter writer, Session session, Consumer<Duration> waitLimit) {
    this.waitLimit = waitLimit;
    this.reader = reader;
    this.writer = writer;
    this.session = session;
    extended = new ExtendedQuery(reader, writer, session);
  }

  public void run() {
    try {
      reportReady();
      for (Message message = reader.read(); message.type() != 'X'; message = reader.read()) {
        if (!awaitingSync || message.type() == 'S') {
          answer(message);
        }
      }
    } finally {
      extended.closePortals();
    }
  }

  private void answer(Message message) {
    switch (message.type()) {
      case 'Q':
        attempt(() -> runSimpleQuery(message.readString()));
        reportReady();
        break;
      case 'S':
        awaitingSync = false;
        attempt(session::endGroup);
        reportReady();
        break;
      case 'H':
        writer.flush();
        break;
      case 'F':
        fail(
            new FreshetException(
                SqlState.FEATURE_NOT_SUPPORTED, "fast-path function calls are not supported"));
        reportReady();
        break;
      case 'd':
      case 'c':
      case 'f':
        // The rest of a COPY that has failed.
        break;
      default:
        awaitingSync = !attempt(() -> extended.answer(message));
    }
  }

  /** The statements of one Query message succeed or fail together. */
  private void runSimpleQuery(String sql) {
    List<StatementNode> statements = session.parse(sql);
    if (statements.isEmpty()) {
      writer.begin('I').end();
    }
    for (StatementNode statement : statements) {
      if (statements.size() > 1) {
        session.beginGroup();
      }
      try (Result result = session.execute(statement, List.of(), new WireClient(reader, writer))) {
        RowWriter rows = RowWriter.ofText(writer, result.columns(), session.settings().zone());
        if (result.hasRows()) {
          rows.describe();
          result.read(rows::write);
        }
        writer.begin('C').putString(result.tag(rows.written())).end();
      }
    }
    session.endGroup();
  }

  /** Tells the client if the step fails, and returns whether it succeeded. */
  private boolean attempt(Runnable step) {
    try {
      step.run();
      return true;
    } catch (ConnectionLost e) {
      throw e;
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      fail(Errors.explain(e));
      return false;
    }
  }

  private void fail(FreshetException error) {
    extended.closePortals();
    session.abortTransaction();
    Severity.ERROR.report(writer, error);
    writer.flush();
  }

  private void reportReady() {
    TransactionState state = session.transactionState();
    if (state == TransactionState.IDLE) {
      extended.closePortals();
    }
    waitLimit.accept(
        state == TransactionState.IDLE
            ? Duration.ZERO
            : session.settings().idleTransactionTimeout());
    session.settings().reported().forEach(this::reportIfChanged);
    writer
        .begin('Z')
        .putChar(state == TransactionState.IDLE ? 'I' : state == TransactionState.OPEN ? 'T' : 'E')
        .end();
    writer.flush();
  }

  private void reportIfChanged(String name, String value) {
    if (!value.equals(reportedSettings.put(name, value))) {
      writer.begin('S').putString(name).putString(value).end();
    }
  }
}
