package dev.freshet.operator.link;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends the process after an {@link Error}, so that Kubernetes starts a sound one. */
public final class Crash {
  private static final Logger LOG = LoggerFactory.getLogger(Crash.class);

  private Crash() {}

  /** The SDK and scheduled executors would swallow it, and never run the same work again. */
  public static void now(Error error) {
    try {
      LOG.error("The operator cannot go on", error);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }
}
