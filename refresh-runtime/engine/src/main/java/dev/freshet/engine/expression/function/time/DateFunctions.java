package dev.freshet.engine.expression.function.time;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.DateUnit;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Interval;
import dev.freshet.data.value.TimeZones;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Prepared;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.Function;

/** Reading the clock, and taking dates and timestamps apart. */
public final class DateFunctions {
  private DateFunctions() {}

  public static RowFunction find(Call call, EvaluationContext context) {
    ZoneId zone = context.zone();
    long now = Dates.micros(context.now());
    switch (call.name()) {
      case "now":
      case "current_timestamp":
      case "transaction_timestamp":
      case "statement_timestamp":
        return (in, out) -> out.whole(now);
      case "localtimestamp":
        return (in, out) -> out.whole(TimeZones.toLocal(now, zone));
      case "localtime":
        return (in, out) ->
            out.whole(Math.floorMod(TimeZones.toLocal(now, zone), Dates.MICROS_PER_DAY));
      case "current_date":
        return (in, out) -> out.whole(Dates.dayOf(TimeZones.toLocal(now, zone)));
      case "extract":
        Function<Arguments, BigDecimal> exact = field(call.argumentType(1), zone);
        return (in, out) -> out.decimal(exact.apply(in));
      case "date_part":
        Function<Arguments, BigDecimal> part = part(call.argumentType(1), zone);
        return (in, out) -> out.floating(part.apply(in).doubleValue());
      case "date_trunc":
        return truncation(call.type(), zone);
      case "date_bin":
        return (in, out) -> out.whole(bin(in.interval(0), in.whole(1), in.whole(2)));
      case "timezone":
        return atTimeZone(call);
      case "age":
        Timeline timeline = new Timeline(call.argumentType(0), zone);
        return (in, out) ->
            out.interval(Intervals.age(timeline.local(in.whole(0)), timeline.local(in.whole(1))));
      case "justify_hours":
        return (in, out) -> out.interval(Intervals.justifyHours(in.interval(0)));
      case "justify_days":
        return (in, out) -> out.interval(Intervals.justifyDays(in.interval(0)));
      case "justify_interval":
        return (in, out) -> out.interval(Intervals.justify(in.interval(0)));
      default:
        return null;
    }
  }

  private static Function<Arguments, BigDecimal> field(SqlType source, ZoneId zone) {
    Prepared<DateField> fields = fieldsOf(source.kind());
    // A time is held as the interval since midnight is.
    if (source.kind() == TypeKind.INTERVAL || source.kind() == TypeKind.TIME) {
      return in -> fields.get(in).of(in.interval(1));
    }
    if (source.kind() == TypeKind.DATE) {
      return in -> fields.get(in).ofDay(in.whole(1));
    }
    Timeline timeline = new Timeline(source, zone);
    return in -> fields.get(in).of(in.whole(1), timeline.local(in.whole(1)));
  }

  /** Unlike EXTRACT, date_part takes a date for its midnight, which has an hour. */
  private static Function<Arguments, BigDecimal> part(SqlType source, ZoneId zone) {
    if (source.kind() != TypeKind.DATE) {
      return field(source, zone);
    }
    Prepared<DateField> fields = fieldsOf(TypeKind.TIMESTAMP);
    return in -> fields.get(in).of(Dates.startOf(in.whole(1)), Dates.startOf(in.whole(1)));
  }

  private static Prepared<DateField> fieldsOf(TypeKind source) {
    return new Prepared<>(0, 0, in -> DateField.parse(in.string(0), source));
  }

  private static RowFunction truncation(SqlType type, ZoneId zone) {
    Prepared<DateUnit> units = new Prepared<>(0, 0, in -> unit(in.string(0), type.kind()));
    if (type.kind() == TypeKind.INTERVAL) {
      return (in, out) -> out.interval(Intervals.truncate(in.interval(1), units.get(in)));
    }
    Timeline usual = new Timeline(type, zone);
    Prepared<Timeline> named =
        new Prepared<>(2, 2, in -> new Timeline(type, TimeZones.parse(in.string(2))));
    return (in, out) ->
        out.whole((in.count() > 2 ? named.get(in) : usual).truncate(in.whole(1), units.get(in)));
  }

  private static DateUnit unit(String name, TypeKind source) {
    String word = name.toLowerCase(Locale.ROOT);
    return DateUnit.find(word).orElseThrow(() -> DateField.unrecognized(word, source));
  }

  private static long bin(Interval stride, long timestamp, long origin) {
    if (stride.months() != 0) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "timestamps cannot be binned into intervals containing months or years");
    }
    long micros =
        Math.addExact(Math.multiplyExact(stride.days(), Dates.MICROS_PER_DAY), stride.micros());
    if (micros <= 0) {
      throw new FreshetException(
          SqlState.DATETIME_OUT_OF_RANGE, "stride must be greater than zero");
    }
    return Math.subtractExact(
        timestamp, Math.floorMod(Math.subtractExact(timestamp, origin), micros));
  }

  private static RowFunction atTimeZone(Call call) {
    boolean toLocal = call.type().kind() == TypeKind.TIMESTAMP;
    if (call.argumentType(0).kind() == TypeKind.INTERVAL) {
      return (in, out) -> {
        Interval offset = in.interval(0);
        if (offset.months() != 0 || offset.days() != 0) {
          throw new FreshetException(
              SqlState.INVALID_PARAMETER_VALUE,
              "interval time zone must not include months or days");
        }
        out.whole(Math.addExact(in.whole(1), toLocal ? offset.micros() : -offset.micros()));
      };
    }
    Prepared<ZoneId> zones = new Prepared<>(0, 0, in -> TimeZones.parse(in.string(0)));
    return toLocal
        ? (in, out) -> out.whole(TimeZones.toLocal(in.whole(1), zones.get(in)))
        : (in, out) -> out.whole(TimeZones.toInstant(in.whole(1), zones.get(in)));
  }
}
