package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultText;
import dev.freshet.storage.access.Role;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A session and its client, with outcomes as short texts. */
final class TestSession implements Client, AutoCloseable {
  final Session session;
  final List<String> notices = new ArrayList<>();
  final ByteArrayOutputStream copiedOut = new ByteArrayOutputStream();
  Supplier<String> copyData = () -> "";

  TestSession(Database database, FileAccess files) {
    this(database, files, Role.ADMIN_NAME);
  }

  TestSession(Database database, FileAccess files, String user) {
    session = database.openSession(files, database.roles().existing(user));
  }

  /** The last statement's tag, or its rows as in {@code 1|a; 2|null}. Parameters are untyped. */
  String run(String sql, String... parameters) {
    List<Literal> values =
        Arrays.stream(parameters)
            .map(text -> Literal.of(SqlType.UNKNOWN, text))
            .collect(Collectors.toList());
    String outcome = null;
    for (StatementNode statement : session.parse(sql)) {
      try (Result result = session.execute(statement, values, this)) {
        outcome =
            result.hasRows()
                ? ResultText.readAll(result, session.settings().zone()).stream()
                    .map(row -> String.join("|", row))
                    .collect(Collectors.joining("; "))
                : result.tag(0);
      }
    }
    return outcome;
  }

  /** The SQLSTATE and the message of the error that the statements must end in. */
  String error(String sql, String... parameters) {
    FreshetException error =
        catchThrowableOfType(() -> run(sql, parameters), FreshetException.class);
    assertThat(error).as(sql).isNotNull();
    return error.state().code() + " " + error.getMessage();
  }

  @Override
  public void notice(String message) {
    notices.add(message);
  }

  @Override
  public InputStream copyIn(int columnCount) {
    return new ByteArrayInputStream(copyData.get().getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public void copyOut(int columnCount, Consumer<OutputStream> producer) {
    producer.accept(copiedOut);
  }

  @Override
  public void close() {
    session.close();
  }
}
