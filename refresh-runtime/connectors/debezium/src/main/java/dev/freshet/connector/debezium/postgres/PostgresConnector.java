package dev.freshet.connector.debezium.postgres;

import dev.freshet.connector.debezium.DatabaseSource;
import dev.freshet.sync.source.Connector;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.SourceSpec;

/** The service by which a job finds this package. */
public final class PostgresConnector implements Connector {
  @Override
  public SourceSpec.Kind kind() {
    return SourceSpec.Kind.POSTGRES;
  }

  @Override
  public Source create(SourceContext context) {
    return new DatabaseSource(context, PostgresDatabase::new);
  }
}
