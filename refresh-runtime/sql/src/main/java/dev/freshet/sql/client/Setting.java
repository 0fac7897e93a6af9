package dev.freshet.sql.client;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.TimeZones;
import dev.freshet.storage.access.Role;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The settings that SET and SHOW know. Most exist because clients set or read them; those take only
 * the values that mean what Freshet does anyway.
 */
enum Setting {
  APPLICATION_NAME("application_name", "", Rule.any("(?s).{0,1000}", "at most 1000 characters")),
  CLIENT_ENCODING("client_encoding", "UTF8", Rule.only("utf-?8|unicode|sql_ascii")),
  CLIENT_MIN_MESSAGES(
      "client_min_messages",
      "notice",
      Rule.any("debug[1-5]?|log|notice|warning|error", "notice, warning or error")),
  DATE_STYLE("DateStyle", "ISO, MDY", Rule.only("iso(, *mdy)?|mdy")),
  DEFAULT_TRANSACTION_ISOLATION(
      "default_transaction_isolation",
      "serializable",
      Rule.only("serializable|repeatable read|read (un)?committed")),
  DEFAULT_TRANSACTION_READ_ONLY("default_transaction_read_only", "off", Rule.SWITCH),
  BYTEA_OUTPUT("bytea_output", "hex", Rule.only("hex")),
  IDLE_IN_TRANSACTION_SESSION_TIMEOUT("idle_in_transaction_session_timeout", "0", Rule.TIME),
  LC_COLLATE("lc_collate", "C", Rule.FIXED),
  /** Nothing is ever locked. */
  LOCK_TIMEOUT("lock_timeout", "0", Rule.TIME),
  MAX_IDENTIFIER_LENGTH("max_identifier_length", "63", Rule.FIXED),
  MAX_INDEX_KEYS("max_index_keys", "32", Rule.FIXED),
  PASSWORD_ENCRYPTION("password_encryption", "scram-sha-256", Rule.only("scram-sha-256")),
  ROLE("role", "none", Rule.ROLE),
  TRANSACTION_READ_ONLY("transaction_read_only", "off", Rule.SWITCH),
  EXTRA_FLOAT_DIGITS("extra_float_digits", "1", Rule.any("[123]", "1, 2 or 3")),
  INTEGER_DATETIMES("integer_datetimes", "on", Rule.FIXED),
  INTERVAL_STYLE("IntervalStyle", "postgres", Rule.only("postgres")),
  IS_SUPERUSER("is_superuser", "on", Rule.FIXED),
  SEARCH_PATH("search_path", "public", Rule.SCHEMAS),
  SERVER_ENCODING("server_encoding", "UTF8", Rule.FIXED),
  SERVER_VERSION("server_version", "13.0 (Freshet)", Rule.FIXED),
  SERVER_VERSION_NUM("server_version_num", "130000", Rule.FIXED),
  SESSION_AUTHORIZATION("session_authorization", Role.ADMIN_NAME, Rule.ROLE),
  STANDARD_CONFORMING_STRINGS("standard_conforming_strings", "on", Rule.only("on|true")),
  STATEMENT_TIMEOUT("statement_timeout", "0", Rule.TIME),
  TIME_ZONE("TimeZone", "UTC", Rule.ZONE),
  TRANSACTION_ISOLATION(
      "transaction_isolation",
      "serializable",
      Rule.only("serializable|repeatable read|read (un)?committed"));

  /** Those that the protocol tells the client about whenever they change. */
  static final Set<Setting> REPORTED =
      EnumSet.of(
          APPLICATION_NAME,
          CLIENT_ENCODING,
          DATE_STYLE,
          INTEGER_DATETIMES,
          INTERVAL_STYLE,
          IS_SUPERUSER,
          SERVER_ENCODING,
          SERVER_VERSION,
          SESSION_AUTHORIZATION,
          STANDARD_CONFORMING_STRINGS,
          TIME_ZONE);

  private final String sqlName;
  private final String initialValue;
  private final Rule rule;

  Setting(String sqlName, String initialValue, Rule rule) {
    this.sqlName = sqlName;
    this.initialValue = initialValue;
    this.rule = rule;
  }

  static Setting named(String name) {
    for (Setting setting : values()) {
      if (setting.sqlName.equalsIgnoreCase(name)) {
        return setting;
      }
    }
    throw new FreshetException(
        SqlState.UNDEFINED_OBJECT, "unrecognized configuration parameter \"" + name + "\"");
  }

  String sqlName() {
    return sqlName;
  }

  String initialValue() {
    return initialValue;
  }

  /** The value to keep for what the client wrote. */
  String accept(String value) {
    return rule.accept(this, value);
  }

  private interface Rule {
    Rule FIXED =
        (setting, value) -> {
          throw new FreshetException(
              SqlState.INVALID_PARAMETER_VALUE,
              "parameter \"" + setting.sqlName + "\" cannot be changed");
        };

    Rule ZONE =
        (setting, value) -> {
          String id = TimeZones.parse(value).getId();
          return id.equalsIgnoreCase(value) ? id : value;
        };

    Rule SCHEMAS =
        (setting, value) -> {
          SearchPath.parse(value, "");
          return value;
        };

    Rule TIME = (setting, value) -> TimeLimit.format(TimeLimit.parse(value));

    Rule SWITCH =
        (setting, value) ->
            require("on|true|yes|1|off|false|no|0", setting, value, "on or off")
                    .matches("(?i)on|true|yes|1")
                ? "on"
                : "off";

    /** {@link Identity} checks it whenever it is used. */
    Rule ROLE = (setting, value) -> value;

    String accept(Setting setting, String value);

    static Rule any(String pattern, String advice) {
      return (setting, value) -> require(pattern, setting, value, advice);
    }

    static Rule only(String spellings) {
      return (setting, value) -> {
        require(spellings, setting, value, setting.initialValue);
        return setting.initialValue;
      };
    }

    private static String require(String pattern, Setting setting, String value, String advice) {
      if (!Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).matcher(value).matches()) {
        throw new FreshetException(
            SqlState.INVALID_PARAMETER_VALUE,
            "unsupported value \""
                + value
                + "\" for parameter \""
                + setting.sqlName
                + "\": use "
                + advice);
      }
      return value;
    }
  }
}
