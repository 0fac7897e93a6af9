package dev.freshet.refresh.age;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Dates;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads partitions' values as dates, which are days since 1970. Threads may share it. */
public final class PartitionDays {
  /** The day of null, and of any value that is no date. Such a partition never grows old. */
  public static final long UNDATED = Long.MAX_VALUE;

  /** Before every partition. */
  public static final long EVER = Long.MIN_VALUE;

  /**
   * What {@link #from} gives for {@link #EVER}, so that callers can see that there is nothing to
   * test.
   */
  public static final Predicate<Partition> ALL = partition -> true;

  private static final String YEAR = "((?:19|2\\d)\\d\\d)";
  private static final List<Pattern> SPELLINGS =
      List.of(
          Pattern.compile(YEAR + "(?:(\\d\\d)(?:(\\d\\d)(?:[ T_-]?\\d\\d[\\d:.]*)?)?)?"),
          Pattern.compile(YEAR + "[-/._](\\d\\d?)(?:[-/._](\\d\\d?)(?:[ T_-]\\d.*)?)?"));

  private final Partitioning partitioning;
  private final ZoneId zone;
  private final Map<Partition, Long> known = new ConcurrentHashMap<>();

  public PartitionDays(Partitioning partitioning, ZoneId zone) {
    this.partitioning = partitioning;
    this.zone = zone;
  }

  /** Whether a value of this kind can stand for a date. */
  public static boolean canRead(TypeKind kind) {
    return kind.isString()
        || kind.isNumber()
        || kind == TypeKind.DATE
        || kind == TypeKind.TIMESTAMP
        || kind == TypeKind.TIMESTAMPTZ;
  }

  /** A month or a year counts as its last day. */
  public long dayOf(Partition partition) {
    Long day = known.get(partition);
    return day != null ? day : known.computeIfAbsent(partition, this::read);
  }

  /** The partitions from one day on, undated ones included. */
  public Predicate<Partition> from(long firstDay) {
    return firstDay == EVER ? ALL : partition -> dayOf(partition) >= firstDay;
  }

  private long read(Partition partition) {
    Vector value = partitioning.has(partition) ? partitioning.value(partition) : null;
    if (value == null || value.isNull(0)) {
      return UNDATED;
    }
    switch (partitioning.column().type().kind()) {
      case DATE:
        return ((FixedVector) value).value(0);
      case TIMESTAMP:
        return Dates.dayOf(((FixedVector) value).value(0));
      case TIMESTAMPTZ:
        return Dates.dateTime(((FixedVector) value).value(0))
            .atOffset(ZoneOffset.UTC)
            .atZoneSameInstant(zone)
            .toLocalDate()
            .toEpochDay();
      default:
        return parse(partitioning.text(partition, zone).strip());
    }
  }

  private static long parse(String text) {
    for (Pattern spelling : SPELLINGS) {
      Matcher date = spelling.matcher(text);
      if (date.matches()) {
        int year = Integer.parseInt(date.group(1));
        int month = date.group(2) == null ? 12 : Integer.parseInt(date.group(2));
        int day = date.group(3) == null ? 1 : Integer.parseInt(date.group(3));
        if (Dates.exists(year, month, day)) {
          return date.group(3) == null
              ? YearMonth.of(year, month).atEndOfMonth().toEpochDay()
              : Dates.epochDay(year, month, day);
        }
      }
    }
    return UNDATED;
  }
}
