package dev.freshet.cli.pipeline;

import dev.freshet.crds.FreshetResource;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Literal;
import dev.freshet.operator.catalog.Call;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.session.Session;
import java.util.List;
import java.util.stream.Collectors;

/** Applies a resource in a session of this process, by the calls that the operator would make. */
final class ResourceCalls {
  private ResourceCalls() {}

  static void apply(Session session, FreshetResource<?, ?> resource, Client client) {
    Call.applying(resource).forEach(call -> run(session, call, client));
  }

  static void run(Session session, Call call, Client client) {
    List<Literal> values =
        call.arguments().stream()
            .map(value -> Literal.of(SqlType.UNKNOWN, value.toString()))
            .collect(Collectors.toList());
    session
        .execute(session.parse(call.sql(position -> "$" + position)).get(0), values, client)
        .close();
  }
}
