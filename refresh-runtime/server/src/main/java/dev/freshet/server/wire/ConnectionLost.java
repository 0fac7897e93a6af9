package dev.freshet.server.wire;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.util.Optional;

/** The client is gone, or its bytes can no longer be divided into messages. */
public final class ConnectionLost extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ConnectionLost(IOException cause) {
    super(
        cause instanceof java.net.SocketTimeoutException
            ? new FreshetException(
                SqlState.IDLE_IN_TRANSACTION_TOO_LONG,
                "terminating connection due to idle-in-transaction timeout")
            : cause);
  }

  ConnectionLost(FreshetException farewell) {
    super(farewell);
  }

  /** What to tell the client before hanging up, if it may still be listening. */
  public Optional<FreshetException> farewell() {
    return getCause() instanceof FreshetException
        ? Optional.of((FreshetException) getCause())
        : Optional.empty();
  }
}
