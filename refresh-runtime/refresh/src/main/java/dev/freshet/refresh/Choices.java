package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.Arrays;
import java.util.Locale;

/** Enum constants as the words that users type and system tables show. */
final class Choices {
  private Choices() {}

  static String name(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }

  static <E extends Enum<E>> E parse(E[] choices, String what, String text) {
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(text)) {
        return choice;
      }
    }
    throw new FreshetException(
        SqlState.INVALID_PARAMETER_VALUE,
        "invalid " + what + " \"" + text + "\": use one of " + Arrays.toString(choices));
  }
}
