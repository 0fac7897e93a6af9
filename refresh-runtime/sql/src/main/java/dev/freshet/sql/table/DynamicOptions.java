package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.Compute;
import dev.freshet.refresh.RefreshMode;
import dev.freshet.refresh.Settings;
import dev.freshet.refresh.age.DailyHours;
import dev.freshet.refresh.age.Lifetime;
import dev.freshet.schedule.Freshness;
import dev.freshet.schedule.InvalidDurationException;
import dev.freshet.sql.parser.statement.Option;
import dev.freshet.sql.parser.tree.Name;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The options of CREATE and ALTER DYNAMIC TABLE. Errors are placed at the option. */
public final class DynamicOptions {
  public static final String ACTIVE_FOR = "active_for";
  public static final String RETAIN_FOR = "retain_for";
  public static final String BACKFILL_HOURS = "backfill_hours";
  public static final Set<String> OF_AGING = Set.of(ACTIVE_FOR, RETAIN_FOR, BACKFILL_HOURS);

  private static final String FRESHNESS = "freshness";
  private static final String REFRESH_MODE = "refresh_mode";
  private static final String COMPUTE = "compute";

  private static final Map<String, String> HOLOGRES_NAMES =
      Map.of(
          "auto_refresh_mode",
          REFRESH_MODE,
          "auto_refresh_partition_active_time",
          ACTIVE_FOR,
          "partition_expiration_time",
          RETAIN_FOR);

  private DynamicOptions() {}

  /** The settings of a new table, whose freshness has no default. */
  public static Settings forNewTable(Name table, List<Option> options) {
    Settings settings =
        apply(new Settings(Freshness.DOWNSTREAM, RefreshMode.AUTO, Compute.SERVERLESS), options);
    if (options.stream().map(DynamicOptions::nameOf).noneMatch(FRESHNESS::equals)) {
      throw table.error(
          SqlState.INVALID_TABLE_DEFINITION,
          "a dynamic table needs a freshness, as in WITH (freshness = '5 minutes')");
    }
    return settings;
  }

  public static Settings apply(Settings before, List<Option> options) {
    Settings settings = before;
    Set<String> seen = new HashSet<>();
    for (Option option : options) {
      String name = nameOf(option);
      if (!seen.add(name)) {
        throw option
            .name()
            .error(SqlState.SYNTAX_ERROR, "option \"" + name + "\" specified more than once");
      }
      try {
        settings = apply(settings, name, String.join(", ", option.values()));
      } catch (FreshetException e) {
        throw option.name().place(e);
      }
    }
    return settings;
  }

  private static String nameOf(Option option) {
    return ownName(option.name().text());
  }

  /** The name that an option has here, if Hologres has another for it. */
  public static String ownName(String name) {
    return HOLOGRES_NAMES.getOrDefault(name, name);
  }

  public static Settings apply(Settings settings, String name, String value) {
    switch (name) {
      case FRESHNESS:
        return settings.withFreshness(parseFreshness(value));
      case REFRESH_MODE:
        return settings.withMode(RefreshMode.parse(value));
      case COMPUTE:
        return settings.withCompute(Compute.parse(value));
      case ACTIVE_FOR:
        return settings.withAging(settings.aging().withActiveFor(Lifetime.parse(value)));
      case RETAIN_FOR:
        return settings.withAging(settings.aging().withRetainFor(Lifetime.parse(value)));
      case BACKFILL_HOURS:
        return settings.withAging(settings.aging().withBackfillHours(DailyHours.parse(value)));
      default:
        throw new FreshetException(
            SqlState.INVALID_PARAMETER_VALUE,
            "unrecognized option \""
                + name
                + "\": use "
                + String.join(", ", FRESHNESS, REFRESH_MODE, COMPUTE, ACTIVE_FOR, RETAIN_FOR)
                + " or "
                + BACKFILL_HOURS);
    }
  }

  public static Freshness parseFreshness(String text) {
    try {
      return Freshness.parse(text);
    } catch (InvalidDurationException e) {
      throw new FreshetException(SqlState.INVALID_PARAMETER_VALUE, e.getMessage(), e).in(FRESHNESS);
    }
  }
}
