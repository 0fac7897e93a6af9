package dev.freshet.data.value;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Time zones by the names that PostgreSQL takes, and conversion between instants and clocks. */
public final class TimeZones {
  private TimeZones() {}

  /** As {@link #find}, but throws if there is no such zone. */
  public static ZoneId parse(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.INVALID_PARAMETER_VALUE, "time zone \"" + name + "\" not recognized"));
  }

  /**
   * A region, a common abbreviation or a POSIX offset, in any letter case. POSIX counts westward:
   * {@code UTC+3} and {@code +3} are three hours behind UTC.
   */
  public static Optional<ZoneId> find(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    if (Names.ABBREVIATIONS.containsKey(key)) {
      return Optional.of(Names.ABBREVIATIONS.get(key));
    }
    if (Names.REGIONS.containsKey(key)) {
      return Optional.of(ZoneId.of(Names.REGIONS.get(key)));
    }
    Matcher posix = Names.POSIX.matcher(key);
    if (!posix.matches()) {
      return Optional.empty();
    }
    int minutes = Integer.parseInt(posix.group(2)) * 60;
    minutes += posix.group(3) == null ? 0 : Integer.parseInt(posix.group(3));
    return Optional.of(
        ZoneOffset.ofTotalSeconds(minutes * ("-".equals(posix.group(1)) ? 60 : -60)));
  }

  /** How far the zone's clocks are ahead of UTC at an instant. */
  public static int offsetSeconds(long instantMicros, ZoneId zone) {
    if (zone instanceof ZoneOffset) {
      return ((ZoneOffset) zone).getTotalSeconds();
    }
    Instant instant = Instant.ofEpochSecond(Math.floorDiv(instantMicros, Dates.MICROS_PER_SECOND));
    return zone.getRules().getOffset(instant).getTotalSeconds();
  }

  /** What the zone's clocks show at an instant. */
  public static long toLocal(long instantMicros, ZoneId zone) {
    return instantMicros + offsetSeconds(instantMicros, zone) * Dates.MICROS_PER_SECOND;
  }

  /**
   * The instant at which the zone's clocks show a time. A time that is skipped or repeated has two
   * readings, and this is the later one.
   */
  public static long toInstant(long localMicros, ZoneId zone) {
    int offsetSeconds;
    if (zone instanceof ZoneOffset) {
      offsetSeconds = ((ZoneOffset) zone).getTotalSeconds();
    } else {
      ZoneRules rules = zone.getRules();
      LocalDateTime local = Dates.dateTime(localMicros);
      ZoneOffsetTransition change = rules.getTransition(local);
      ZoneOffset offset =
          change == null || change.isGap() ? rules.getOffset(local) : change.getOffsetAfter();
      offsetSeconds = offset.getTotalSeconds();
    }
    return Dates.checkTimestamp(localMicros - offsetSeconds * Dates.MICROS_PER_SECOND);
  }

  /** Loaded only by a process that looks a name up. */
  private static final class Names {
    static final Pattern POSIX =
        Pattern.compile("(?:utc|gmt)?([+-])?(0?\\d|1[0-7])(?::([0-5]\\d))?");
    static final Map<String, ZoneId> ABBREVIATIONS = new HashMap<>();
    static final Map<String, String> REGIONS = new HashMap<>();

    static {
      String abbreviations =
          "z+00 zulu+00 ut+00 utc+00 gmt+00 wet+00 bst+01 cet+01 met+01 wat+01 cest+02 eet+02"
              + " ist+02 sast+02 eest+03 eat+03 msk+03 pkt+05 hkt+08 sgt+08 awst+08 jst+09 kst+09"
              + " acst+0930 aest+10 acdt+1030 aedt+11 nzst+12 nzdt+13 ndt-0230 adt-03 brt-03"
              + " nst-0330 ast-04 edt-04 est-05 cdt-05 cst-06 mdt-06 mst-07 pdt-07 pst-08 akdt-08"
              + " akst-09 hst-10";
      for (String entry : abbreviations.split(" ")) {
        int sign = Math.max(entry.indexOf('+'), entry.indexOf('-'));
        ABBREVIATIONS.put(entry.substring(0, sign), ZoneOffset.of(entry.substring(sign)));
      }
      for (String region : ZoneId.getAvailableZoneIds()) {
        REGIONS.put(region.toLowerCase(Locale.ROOT), region);
      }
    }
  }
}
