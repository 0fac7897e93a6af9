package dev.freshet.sql.planner.lookup;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.LookupPolicy;
import dev.freshet.schedule.Durations;
import dev.freshet.schedule.InvalidDurationException;
import dev.freshet.sql.parser.tree.Hint;
import dev.freshet.sql.parser.tree.Name;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The options that hints give one lookup join. */
final class HintOptions {
  private static final String RETRY_HINT = "async_lookup_miss_retry";
  private static final List<String> OF_ASYNC =
      List.of("table", "output-mode", "capacity", "timeout");
  private static final List<String> OF_RETRY =
      List.of(
          "table",
          "predicate",
          "trigger",
          "strategy",
          "delay",
          "max-delay",
          "multiplier",
          "max-attempts",
          "output-mode",
          "capacity",
          "timeout");

  private static final Duration DEFAULT_DELAY = Duration.ofSeconds(10);
  private static final Duration DEFAULT_MAX_DELAY = Duration.ofHours(1);
  private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(180);
  private static final int DEFAULT_ATTEMPTS = 3;
  private static final int DEFAULT_CAPACITY = 100;

  /** Each option as it was written, by its canonical key. */
  private final Map<String, Map.Entry<Name, Name>> given = new HashMap<>();

  private boolean retries;

  /** The table that a hint is for. Refuses an unknown hint or option. */
  static Name tableOf(Hint hint) {
    String title = hint.name().text().toUpperCase(Locale.ROOT);
    if (!List.of(RETRY_HINT, "async_lookup").contains(hint.name().text())) {
      throw hint.name()
          .error(
              SqlState.SYNTAX_ERROR,
              "unknown hint " + title + ": use ASYNC_LOOKUP_MISS_RETRY or ASYNC_LOOKUP");
    }
    List<String> known = RETRY_HINT.equals(hint.name().text()) ? OF_RETRY : OF_ASYNC;
    List<Name> tables = new ArrayList<>();
    for (Map.Entry<Name, Name> option : hint.options()) {
      Name key = option.getKey();
      if (!known.contains(canonical(key))) {
        throw key.error(
            SqlState.INVALID_PARAMETER_VALUE,
            "unknown option \"" + key + "\" of " + title + ": use " + String.join(", ", known));
      }
      if ("table".equals(canonical(key))) {
        tables.add(option.getValue());
      }
    }
    if (tables.size() != 1) {
      throw hint.name()
          .error(SqlState.INVALID_PARAMETER_VALUE, title + " needs the option \"table\", once");
    }
    return tables.get(0);
  }

  private static String canonical(Name word) {
    return word.text().strip().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  void add(Hint hint) {
    retries |= RETRY_HINT.equals(hint.name().text());
    for (Map.Entry<Name, Name> option : hint.options()) {
      String key = canonical(option.getKey()).replace("trigger", "predicate");
      Map.Entry<Name, Name> other = given.put(key, option);
      if (other != null
          && !"table".equals(key)
          && !canonical(other.getValue()).equals(canonical(option.getValue()))) {
        throw option
            .getKey()
            .error(
                SqlState.INVALID_PARAMETER_VALUE,
                "hint option \"" + option.getKey() + "\" is given twice, with different values");
      }
    }
  }

  LookupPolicy toPolicy() {
    // A table's rows have no order, so both modes give the same.
    choice("output-mode", "allow-unordered", "ordered");
    String predicate =
        choice("predicate", "empty-result", "exception", "empty-result-or-exception");
    Set<LookupPolicy.Trigger> triggers = EnumSet.noneOf(LookupPolicy.Trigger.class);
    if (retries && predicate.contains("empty-result")) {
      triggers.add(LookupPolicy.Trigger.EMPTY_RESULT);
    }
    if (predicate.contains("exception")) {
      triggers.add(LookupPolicy.Trigger.EXCEPTION);
    }
    return new LookupPolicy(
        triggers,
        count("max-attempts", retries ? DEFAULT_ATTEMPTS : 1),
        delays(),
        count("capacity", DEFAULT_CAPACITY),
        duration("timeout", DEFAULT_TIMEOUT));
  }

  private LookupPolicy.Delays delays() {
    Duration first = duration("delay", DEFAULT_DELAY);
    if ("fixed-delay".equals(choice("strategy", "fixed-delay", "exponential-delay"))) {
      for (String key : List.of("max-delay", "multiplier")) {
        if (given.containsKey(key)) {
          throw invalid(key, "it needs 'strategy'='exponential-delay'");
        }
      }
      return new LookupPolicy.Delays(first, 1, first);
    }
    Duration longest = duration("max-delay", Collections.max(List.of(first, DEFAULT_MAX_DELAY)));
    if (longest.compareTo(first) < 0) {
      throw invalid("max-delay", "it is shorter than the delay");
    }
    String multiplier = value("multiplier").orElse("2");
    if (!multiplier.matches("[1-9]\\d{0,5}(\\.\\d{1,9})?")) {
      throw invalid("multiplier", "use a number of at least 1");
    }
    return new LookupPolicy.Delays(first, Double.parseDouble(multiplier), longest);
  }

  private Optional<String> value(String key) {
    return Optional.ofNullable(given.get(key)).map(option -> canonical(option.getValue()));
  }

  /** The first is the default. */
  private String choice(String key, String... choices) {
    String value = value(key).orElse(choices[0]);
    if (!List.of(choices).contains(value)) {
      throw invalid(key, "use one of " + String.join(", ", choices));
    }
    return value;
  }

  private int count(String key, int fallback) {
    String value = value(key).orElse(String.valueOf(fallback));
    if (!value.matches("[1-9]\\d{0,8}")) {
      throw invalid(key, "use a whole number from 1 to 999999999");
    }
    return Integer.parseInt(value);
  }

  private Duration duration(String key, Duration fallback) {
    Duration duration;
    try {
      duration = value(key).map(Durations::parse).orElse(fallback);
    } catch (InvalidDurationException e) {
      duration = Duration.ZERO;
    }
    if (duration.isZero()) {
      throw invalid(key, "use a duration above zero, such as 500ms, 10s or 1h30m");
    }
    return duration;
  }

  private FreshetException invalid(String key, String advice) {
    Map.Entry<Name, Name> option = given.get(key);
    return option
        .getValue()
        .error(
            SqlState.INVALID_PARAMETER_VALUE,
            "invalid value \""
                + option.getValue()
                + "\" for hint option \""
                + option.getKey()
                + "\": "
                + advice);
  }
}
