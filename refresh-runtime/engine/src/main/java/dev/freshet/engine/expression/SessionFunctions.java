package dev.freshet.engine.expression;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.List;

/**
 * The functions that the engine's caller supplies, such as current_user. No stored plan has them.
 */
public interface SessionFunctions {
  /** Comes before the function's name in a {@link Call}, whose arguments are all text. */
  String PREFIX = "session.";

  SessionFunctions NONE =
      (name, arguments) -> {
        throw new FreshetException(SqlState.FEATURE_NOT_SUPPORTED, name + " cannot be used here");
      };

  /** The text form of the result. It, and any argument, may be null. Threads may call at once. */
  String call(String name, List<String> arguments);
}
