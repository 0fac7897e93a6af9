package dev.freshet.sync.source;

import dev.freshet.sync.spec.SourceSpec;

/**
 * Makes the sources of one kind. Connectors are found as services, and only when a job needs one,
 * so no other process loads their libraries.
 */
public interface Connector {
  SourceSpec.Kind kind();

  /** Does no I/O. */
  Source create(SourceContext context);
}
