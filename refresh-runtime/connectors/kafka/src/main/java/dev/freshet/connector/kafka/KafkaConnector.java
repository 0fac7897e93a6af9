package dev.freshet.connector.kafka;

import dev.freshet.sync.source.Connector;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.SourceSpec;

/** The service by which a job finds this module. */
public final class KafkaConnector implements Connector {
  @Override
  public SourceSpec.Kind kind() {
    return SourceSpec.Kind.KAFKA;
  }

  @Override
  public Source create(SourceContext context) {
    return new KafkaSource(context);
  }
}
