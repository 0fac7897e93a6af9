package dev.freshet.sql.logical;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.TimeZones;
import dev.freshet.refresh.Compute;
import dev.freshet.refresh.LogicalRecords;
import dev.freshet.schedule.BusinessCalendar;
import dev.freshet.schedule.Durations;
import dev.freshet.schedule.InvalidDurationException;
import dev.freshet.storage.catalog.Table;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A LogicalTable's spec with its defaults, as JSON. Each getter refuses a bad value by its path.
 */
public final class LogicalSpec {
  /** The partition column. */
  public static final String DATE_COLUMN = "ds";

  static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_DELAY_DAYS = 15;

  /** With today's date, this bounds the dates that a table can have. */
  private static final LocalDate EARLIEST_DATE = LocalDate.EPOCH;

  final ObjectNode json;

  LogicalSpec(String text) {
    try {
      JsonNode parsed = JSON.readTree(text);
      if (!parsed.isObject()) {
        throw invalid("spec", "expected an object");
      }
      json = (ObjectNode) parsed;
    } catch (JsonProcessingException e) {
      throw invalid("spec", e.getOriginalMessage());
    }
  }

  static LogicalSpec of(Table table) {
    return new LogicalSpec(table.properties().get(LogicalRecords.DEFINITION));
  }

  static FreshetException invalid(String field, String problem) {
    return new FreshetException(SqlState.INVALID_PARAMETER_VALUE, field + ": " + problem);
  }

  /** Checks all fields, and adds what is worked out once: the time of day, and the zone. */
  void complete(String defaultZone) {
    String cron = json.at("/schedule/cron").asText();
    try {
      json.put("time", BusinessCalendar.timeOf(cron).toString());
    } catch (IllegalArgumentException e) {
      throw invalid("spec.schedule.cron", "\"" + cron + "\": " + e.getMessage());
    }
    String zone = json.at("/schedule/timeZone").asText(defaultZone);
    if (TimeZones.find(zone).isEmpty()) {
      throw invalid("spec.schedule.timeZone", "unknown time zone \"" + zone + "\"");
    }
    json.put("zone", zone);
    startDate();
    retryDelay();
    timeout();
    date("backfill", "from");
    date("backfill", "to");
    if (json.has("dataDelay")) {
      int days = json.at("/dataDelay/maxDelayDays").asInt();
      if (days < 1 || days > MAX_DELAY_DAYS) {
        throw invalid("spec.dataDelay.maxDelayDays", "expected 1 to " + MAX_DELAY_DAYS);
      }
      if (!groups().isEmpty()) {
        throw invalid("spec.materialization", "it cannot be combined with dataDelay");
      }
    }
  }

  public boolean isDimension() {
    return json.path("type").asText().equals("Dimension");
  }

  public String query() {
    return json.path("query").asText();
  }

  public boolean isSuspended() {
    return json.path("suspend").asBoolean();
  }

  public Compute compute() {
    return Compute.parse(json.path("compute").asText("Serverless"));
  }

  List<String> key() {
    return texts(json.path("primaryKey"));
  }

  Optional<String> eventTime() {
    return text("eventTime");
  }

  /** How many earlier dates a run redoes. It is 0 unless the table has all that this takes. */
  public int delayDays() {
    return isDimension() || eventTime().isEmpty() || key().isEmpty()
        ? 0
        : json.at("/dataDelay/maxDelayDays").asInt();
  }

  /** By name, the columns that have a table of their own. */
  Map<String, List<String>> groups() {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (JsonNode group : json.path("materialization")) {
      if (groups.put(group.path("name").asText(), texts(group.path("columns"))) != null) {
        throw invalid("spec.materialization", "two groups are named " + group.path("name"));
      }
    }
    return groups;
  }

  BusinessCalendar calendar() {
    return new BusinessCalendar(
        LocalTime.parse(json.get("time").asText()), TimeZones.parse(json.get("zone").asText()));
  }

  Optional<LocalDate> startDate() {
    return date("schedule", "startDate");
  }

  int retries() {
    return Math.max(0, json.at("/schedule/retries").asInt());
  }

  Duration retryDelay() {
    return duration("retryDelay").orElse(Duration.ofMinutes(1));
  }

  Optional<Duration> timeout() {
    return duration("timeout");
  }

  /** Whether both give the same rows for a date. */
  boolean computesAs(LogicalSpec other) {
    return Stream.of("query", "type", "eventTime", "zone")
        .allMatch(field -> json.path(field).equals(other.json.path(field)));
  }

  Optional<String> text(String field) {
    return Optional.ofNullable(json.path(field).textValue());
  }

  Optional<LocalDate> date(String parent, String field) {
    String path = "spec." + parent + "." + field;
    try {
      return Optional.ofNullable(json.path(parent).path(field).textValue())
          .map(text -> requireRecent(LocalDate.parse(text), path));
    } catch (DateTimeParseException e) {
      throw invalid(path, "\"" + e.getParsedString() + "\" is not a date such as 2021-06-01");
    }
  }

  static LocalDate requireRecent(LocalDate date, String what) {
    if (date.isBefore(EARLIEST_DATE)) {
      throw invalid(what, "a business date cannot be before " + EARLIEST_DATE);
    }
    return date;
  }

  private Optional<Duration> duration(String field) {
    Optional<Duration> duration;
    try {
      duration =
          Optional.ofNullable(json.path("schedule").path(field).textValue()).map(Durations::parse);
    } catch (InvalidDurationException e) {
      throw invalid("spec.schedule." + field, e.getMessage());
    }
    if (duration.filter(Duration::isZero).isPresent()) {
      throw invalid("spec.schedule." + field, "it must be longer than 0s");
    }
    return duration;
  }

  private static List<String> texts(JsonNode array) {
    List<String> texts = new ArrayList<>();
    array.forEach(item -> texts.add(item.asText()));
    return texts;
  }
}
