package dev.freshet.engine.expression.function.time;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Interval;
import dev.freshet.data.value.TimeZones;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.function.number.Floats;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Prepared;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.time.ZoneId;

/** Dates, timestamps and intervals made from numbers. */
public final class DateConstructors {
  private static final int SECONDS_OF_TIMESTAMP = 5;
  private static final int SECONDS_OF_INTERVAL = 6;

  private DateConstructors() {}

  public static RowFunction find(Call call, ZoneId zone) {
    switch (call.name()) {
      case "make_date":
        return (in, out) -> out.whole(day(in));
      case "make_time":
        return (in, out) -> out.whole(time(in, 0));
      case "make_timestamp":
        return (in, out) -> out.whole(local(in));
      case "make_timestamptz":
        int named = SECONDS_OF_TIMESTAMP + 1;
        Prepared<ZoneId> zones = new Prepared<>(named, named, in -> isoZone(in.string(named)));
        return (in, out) ->
            out.whole(TimeZones.toInstant(local(in), in.count() > named ? zones.get(in) : zone));
      case "make_interval":
        return (in, out) -> out.interval(interval(in));
      case "to_timestamp":
        return call.arguments().size() == 1
            ? (in, out) -> out.whole(fromEpoch(in.floating(0)))
            : null;
      default:
        return null;
    }
  }

  private static long day(Arguments in) {
    long year = in.whole(0) < 0 ? in.whole(0) + 1 : in.whole(0);
    if (in.whole(0) == 0 || !Dates.exists(year, in.whole(1), in.whole(2))) {
      throw new FreshetException(
          SqlState.DATETIME_OUT_OF_RANGE,
          String.format(
              "date field value out of range: %d-%02d-%02d",
              in.whole(0), in.whole(1), in.whole(2)));
    }
    return Dates.epochDay(year, in.whole(1), in.whole(2));
  }

  private static long local(Arguments in) {
    return Dates.startOf(day(in)) + time(in, 3);
  }

  private static long time(Arguments in, int firstArgument) {
    long hour = in.whole(firstArgument);
    long minute = in.whole(firstArgument + 1);
    double second = in.floating(firstArgument + 2);
    boolean valid = hour >= 0 && minute >= 0 && minute < 60 && second >= 0 && second <= 60;
    long time = valid ? (hour * 60 + minute) * Dates.MICROS_PER_MINUTE + micros(second) : 0;
    if (!valid || time > Dates.MICROS_PER_DAY) {
      throw new FreshetException(
          SqlState.DATETIME_OUT_OF_RANGE,
          String.format("time field value out of range: %d:%02d:%s", hour, minute, second));
    }
    return time;
  }

  /** Here a bare offset counts eastward, as in a timestamp's text. */
  private static ZoneId isoZone(String name) {
    boolean signed = name.startsWith("+") || name.startsWith("-");
    return TimeZones.parse(signed ? (name.startsWith("+") ? "-" : "+") + name.substring(1) : name);
  }

  private static Interval interval(Arguments in) {
    long minutes = in.wholeOr(4, 0) * 60 + in.wholeOr(5, 0);
    long micros = in.count() > SECONDS_OF_INTERVAL ? micros(in.floating(SECONDS_OF_INTERVAL)) : 0;
    return new Interval(
        in.wholeOr(0, 0) * 12 + in.wholeOr(1, 0),
        in.wholeOr(2, 0) * 7 + in.wholeOr(3, 0),
        Math.addExact(Math.multiplyExact(minutes, Dates.MICROS_PER_MINUTE), micros));
  }

  private static long fromEpoch(double seconds) {
    double whole = Math.floor(seconds);
    return Math.addExact(
        Math.multiplyExact(Floats.toLong(whole), Dates.MICROS_PER_SECOND), micros(seconds - whole));
  }

  private static long micros(double seconds) {
    return Floats.toLong(seconds * Dates.MICROS_PER_SECOND);
  }
}
