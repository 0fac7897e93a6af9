package dev.freshet.server.query;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Literal;
import dev.freshet.server.wire.Format;
import dev.freshet.server.wire.Message;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.result.ResultColumn;
import dev.freshet.sql.result.Signature;
import dev.freshet.sql.session.Session;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a Parse message made: at most one statement, and the types that go in and come out. */
final class PreparedStatement {
  private final Optional<StatementNode> statement;
  private final Signature signature;

  PreparedStatement(Session session, String sql, List<SqlType> declaredTypes) {
    List<StatementNode> parsed = session.parse(sql);
    if (parsed.size() > 1) {
      throw new FreshetException(
          SqlState.SYNTAX_ERROR, "cannot insert multiple commands into a prepared statement");
    }
    statement = parsed.stream().findFirst();
    signature =
        statement
            .map(only -> session.describe(only, declaredTypes))
            .orElseGet(() -> new Signature(declaredTypes, List.of()));
  }

  /** Nothing if the text was empty. */
  Optional<StatementNode> statement() {
    return statement;
  }

  List<SqlType> parameterTypes() {
    return signature.parameterTypes();
  }

  List<ResultColumn> columns() {
    return signature.columns();
  }

  /** Reads the formats and the values of the parameters from a Bind message. */
  List<Literal> readParameters(Message bind, ZoneId zone) {
    List<SqlType> types = parameterTypes();
    List<Format> formats = Format.readList(bind, types.size());
    int count = bind.readUnsignedShort();
    if (count != types.size()) {
      throw new FreshetException(
          SqlState.PROTOCOL_VIOLATION,
          "bind message supplies "
              + count
              + " parameters, but the statement requires "
              + types.size());
    }
    List<Literal> parameters = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      byte[] value = bind.readValue();
      try {
        parameters.add(
            value == null
                ? Literal.ofNull(types.get(i))
                : formats.get(i).decode(types.get(i), value, zone));
      } catch (FreshetException e) {
        throw e.in("parameter $" + (i + 1));
      }
    }
    return parameters;
  }
}
