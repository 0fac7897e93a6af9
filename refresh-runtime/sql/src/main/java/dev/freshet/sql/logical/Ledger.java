package dev.freshet.sql.logical;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * How far a logical table has got. It commits with the rows. Its public fields are what is stored:
 * days count from 1970, and times are in milliseconds.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public final class Ledger {
  /** In place of a version: the date's input has changed since it was computed. */
  static final long STALE = 0;

  private static final String PROPERTY = "logical.ledger";

  public long generation;
  public long refreshedGeneration;

  /** The first day of the schedule, and the last that it has processed. */
  public long startDay;

  public Long lastDay;

  /** Whether the last day and its window are to be done again. */
  public boolean rerun;

  public String handledRefresh;
  public Long dataTime;
  public Long durationMs;

  /** The failed runs since the last that succeeded. */
  public int attempts;

  public Long failedAt;
  public String error;
  public long lateRows;

  /** The warehouse version up to which late rows have been counted. */
  public long countedVersion;

  /** Counts the commits that changed a date which dependants may have read. */
  public long rewrites;

  /** The rewrites upstream that the stale marks reflect, and the version that showed them. */
  public String checkedRewrites = "";

  public long checkedVersion;
  public Backfill backfill;

  /** For each computed day, a warehouse version whose rows it reflects. */
  @JsonIgnore final NavigableMap<Long, Long> versions = new TreeMap<>();

  /** A range of days that is being computed again, from the last to the first. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public static final class Backfill {
    public long firstDay;
    public long lastDay;
    public long nextDay;
    public boolean fromSpec;
    public boolean cancelled;
    public String error;

    boolean hasWork() {
      return nextDay >= firstDay && !cancelled && error == null;
    }

    /** For people. */
    public String progress() {
      String done = String.format("%d of %d dates", lastDay - nextDay, lastDay - firstDay + 1);
      String range = LocalDate.ofEpochDay(firstDay) + " to " + LocalDate.ofEpochDay(lastDay);
      String outcome = error != null ? ", failed: " + error : cancelled ? ", cancelled" : "";
      return range + ": " + done + outcome;
    }
  }

  static Ledger of(Table table) {
    try {
      return LogicalSpec.JSON.readValue(table.properties().get(PROPERTY), Ledger.class);
    } catch (JsonProcessingException e) {
      throw new FreshetException(
          SqlState.DATA_CORRUPTED, "the ledger of \"" + table.name() + "\" is damaged", e);
    }
  }

  void store(Transaction transaction, long tableId) {
    transaction.setProperty(tableId, PROPERTY, LogicalSpec.JSON.valueToTree(this).toString());
  }

  /** The first day that the schedule has yet to process. */
  long nextDay() {
    return lastDay == null ? startDay : Math.max(startDay, lastDay + 1);
  }

  boolean isStale(long day) {
    return versions.getOrDefault(day, -1L) == STALE;
  }

  public List<LocalDate> staleDates() {
    return versions.keySet().stream()
        .filter(this::isStale)
        .map(LocalDate::ofEpochDay)
        .collect(Collectors.toList());
  }

  void clearFailure() {
    attempts = 0;
    failedAt = null;
    error = null;
  }

  /** Runs of days with one version, as the first day, the last day and that version. */
  @JsonProperty("days")
  private List<long[]> runs() {
    List<long[]> runs = new ArrayList<>();
    versions.forEach(
        (day, version) -> {
          long[] last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
          if (last != null && last[1] == day - 1 && last[2] == version) {
            last[1] = day;
          } else {
            runs.add(new long[] {day, day, version});
          }
        });
    return runs;
  }

  @JsonProperty("days")
  private void readRuns(List<long[]> runs) {
    runs.forEach(
        run -> LongStream.rangeClosed(run[0], run[1]).forEach(day -> versions.put(day, run[2])));
  }
}
