package dev.freshet.sql.client;

import dev.freshet.data.value.TimeZones;
import dev.freshet.storage.access.Role;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** One session's settings. As in PostgreSQL, a transaction that rolls back takes its SETs along. */
public final class SessionSettings {
  private static final AtomicInteger LAST_PROCESS_ID = new AtomicInteger();

  /** How long a value lasts. */
  public enum Scope {
    SESSION,
    TRANSACTION
  }

  private final Map<Setting, String> defaults = new EnumMap<>(Setting.class);
  private final Map<Setting, String> committed = new EnumMap<>(Setting.class);
  private final Map<Setting, String> uncommitted = new EnumMap<>(Setting.class);
  private final Map<Setting, String> current = new EnumMap<>(Setting.class);

  private final int processId = LAST_PROCESS_ID.incrementAndGet();
  private final Role login;
  private Duration timeCeiling = Duration.ZERO;

  /** What every statement needs is worked out once for each change of the settings. */
  private Derived derived;

  private boolean isChanged;

  public SessionSettings(Role login) {
    this.login = login;
    for (Setting setting : Setting.values()) {
      setDefault(setting, setting.initialValue());
    }
    setDefault(Setting.SESSION_AUTHORIZATION, login.name());
    setDefault(Setting.IS_SUPERUSER, login.has(Role.Trait.ADMINISTRATOR) ? "on" : "off");
  }

  /** Tells this session from the others of the process. */
  public int processId() {
    return processId;
  }

  /** Bounds statements and idle transactions, whatever the session sets; zero for no bound. */
  public void limitTime(Duration ceiling) {
    timeCeiling = ceiling;
    setDefault(Setting.STATEMENT_TIMEOUT, TimeLimit.format(ceiling));
    setDefault(Setting.IDLE_IN_TRANSACTION_SESSION_TIMEOUT, TimeLimit.format(ceiling));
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
    derived = null;
  }

  public void set(String name, String value, Scope scope) {
    Setting setting = Setting.named(name);
    set(setting, setting.accept(value), scope);
  }

  private void set(Setting setting, String value, Scope scope) {
    current.put(setting, value);
    derived = null;
    isChanged = true;
    if (scope == Scope.SESSION && setting != Setting.TRANSACTION_READ_ONLY) {
      uncommitted.put(setting, value);
    }
  }

  public void reset(String name, Scope scope) {
    Setting setting = Setting.named(name);
    set(setting, defaults.get(setting), scope);
  }

  /** As in PostgreSQL, this leaves the session who it is. */
  public void resetAll() {
    defaults.forEach(
        (setting, value) -> {
          if (setting != Setting.ROLE && setting != Setting.SESSION_AUTHORIZATION) {
            set(setting, value, Scope.SESSION);
          }
        });
  }

  public void commit() {
    committed.putAll(uncommitted);
    rollBack();
  }

  public void rollBack() {
    if (isChanged) {
      uncommitted.clear();
      current.putAll(committed);
      derived = null;
      isChanged = false;
    }
  }

  public String get(String name) {
    return current.get(Setting.named(name));
  }

  /** The name in PostgreSQL's letter case. */
  public static String properName(String name) {
    return Setting.named(name).sqlName();
  }

  public ZoneId zone() {
    return derived().zone;
  }

  public List<String> searchPath() {
    return derived().searchPath;
  }

  public Identity identity() {
    return derived().identity;
  }

  /** Zero for none. */
  public Duration statementTimeout() {
    return derived().statementTimeout;
  }

  /** Zero for none. */
  public Duration idleTransactionTimeout() {
    return limit(Setting.IDLE_IN_TRANSACTION_SESSION_TIMEOUT);
  }

  public boolean isReadOnly() {
    return "on".equals(current.get(Setting.DEFAULT_TRANSACTION_READ_ONLY))
        || "on".equals(current.get(Setting.TRANSACTION_READ_ONLY));
  }

  /** Every value, by name. */
  public Map<String, String> all() {
    return valuesOf(current.keySet());
  }

  public boolean wantsNotices() {
    return !current.get(Setting.CLIENT_MIN_MESSAGES).matches("(?i)warning|error");
  }

  /** The values that a client of the protocol must be kept told of, by name. */
  public Map<String, String> reported() {
    return derived().reported;
  }

  private Map<String, String> valuesOf(Set<Setting> settings) {
    Map<String, String> values = new LinkedHashMap<>();
    settings.forEach(setting -> values.put(setting.sqlName(), current.get(setting)));
    return Collections.unmodifiableMap(values);
  }

  private Duration limit(Setting setting) {
    return TimeLimit.stricter(TimeLimit.parse(current.get(setting)), timeCeiling);
  }

  private Derived derived() {
    Derived known = derived;
    if (known == null) {
      known = new Derived();
      derived = known;
    }
    return known;
  }

  private final class Derived {
    private final String user = current.get(Setting.SESSION_AUTHORIZATION);
    private final Optional<String> role =
        Optional.of(current.get(Setting.ROLE)).filter(name -> !"none".equals(name));
    private final Identity identity =
        new Identity(
            login.id(), Optional.of(user).filter(name -> !name.equals(login.name())), role);
    private final ZoneId zone = TimeZones.parse(current.get(Setting.TIME_ZONE));
    private final List<String> searchPath =
        List.copyOf(SearchPath.parse(current.get(Setting.SEARCH_PATH), role.orElse(user)));
    private final Duration statementTimeout = limit(Setting.STATEMENT_TIMEOUT);
    private final Map<String, String> reported = valuesOf(Setting.REPORTED);
  }
}
