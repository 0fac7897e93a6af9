package dev.freshet.sql.client;

import dev.freshet.data.value.TimeZones;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One session's settings. As in PostgreSQL, a transaction that rolls back takes its SETs along. */
public final class SessionSettings {
  /** The only user. */
  public static final String USER = "admin";

  /** How long a value lasts. */
  public enum Scope {
    SESSION,
    TRANSACTION
  }

  private final Map<Setting, String> defaults = new EnumMap<>(Setting.class);
  private final Map<Setting, String> committed = new EnumMap<>(Setting.class);
  private final Map<Setting, String> uncommitted = new EnumMap<>(Setting.class);
  private final Map<Setting, String> current = new EnumMap<>(Setting.class);

  public SessionSettings() {
    for (Setting setting : Setting.values()) {
      setDefault(setting, setting.initialValue());
    }
  }

  /** Sets the value with which the session starts, and to which RESET returns. */
  public void setDefault(String name, String value) {
    Setting setting = Setting.named(name);
    setDefault(setting, setting.accept(value));
  }

  private void setDefault(Setting setting, String value) {
    defaults.put(setting, value);
    committed.put(setting, value);
    current.put(setting, value);
  }

  public void set(String name, String value, Scope scope) {
    Setting setting = Setting.named(name);
    set(setting, setting.accept(value), scope);
  }

  private void set(Setting setting, String value, Scope scope) {
    current.put(setting, value);
    if (scope == Scope.SESSION) {
      uncommitted.put(setting, value);
    }
  }

  public void reset(String name, Scope scope) {
    Setting setting = Setting.named(name);
    set(setting, defaults.get(setting), scope);
  }

  public void resetAll() {
    defaults.forEach((setting, value) -> set(setting, value, Scope.SESSION));
  }

  public void commit() {
    committed.putAll(uncommitted);
    rollBack();
  }

  public void rollBack() {
    uncommitted.clear();
    current.putAll(committed);
  }

  public String get(String name) {
    return current.get(Setting.named(name));
  }

  /** The name in PostgreSQL's letter case. */
  public static String properName(String name) {
    return Setting.named(name).sqlName();
  }

  public ZoneId zone() {
    return TimeZones.parse(current.get(Setting.TIME_ZONE));
  }

  public List<String> searchPath() {
    return SearchPath.parse(current.get(Setting.SEARCH_PATH));
  }

  public boolean wantsNotices() {
    return !current.get(Setting.CLIENT_MIN_MESSAGES).matches("(?i)warning|error");
  }

  /** The values that a client of the protocol must be kept told of, by name. */
  public Map<String, String> reported() {
    Map<String, String> values = new LinkedHashMap<>();
    Setting.REPORTED.forEach(setting -> values.put(setting.sqlName(), current.get(setting)));
    return values;
  }
}
