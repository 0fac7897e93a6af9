package dev.freshet.engine.expression.function.time;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Interval;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.time.ZoneId;

/** The arithmetic operators on dates, times, timestamps and intervals. */
public final class DateArithmetic {
  private DateArithmetic() {}

  public static RowFunction find(Call call, ZoneId zone) {
    switch (call.name()) {
      case "+":
        return sum(call, zone);
      case "-":
        return difference(call, zone);
      case "*":
        int interval = call.argumentType(0).kind() == TypeKind.INTERVAL ? 0 : 1;
        return (in, out) ->
            out.interval(Intervals.multiply(in.interval(interval), in.floating(1 - interval)));
      case "/":
        return (in, out) -> out.interval(Intervals.divide(in.interval(0), in.floating(1)));
      default:
        return null;
    }
  }

  private static RowFunction sum(Call call, ZoneId zone) {
    if (call.type().kind() == TypeKind.DATE) {
      return (in, out) -> out.whole(in.whole(0) + in.whole(1));
    }
    if (call.type().kind() == TypeKind.INTERVAL) {
      return (in, out) -> out.interval(Intervals.add(in.interval(0), in.interval(1)));
    }
    if (call.type().kind() == TypeKind.TIME) {
      return (in, out) ->
          out.whole(Dates.timeOf(Dates.timeOf(in.whole(0)) + Dates.timeOf(in.whole(1))));
    }
    if (call.argumentType(0).kind() == TypeKind.TIME
        || call.argumentType(1).kind() == TypeKind.TIME) {
      int date = call.argumentType(0).kind() == TypeKind.DATE ? 0 : 1;
      return (in, out) -> out.whole(Dates.startOf(in.whole(date)) + in.whole(1 - date));
    }
    int time = call.argumentType(0).kind() == TypeKind.INTERVAL ? 1 : 0;
    Timeline timeline = new Timeline(call.argumentType(time), zone);
    return (in, out) -> out.whole(timeline.add(in.whole(time), in.interval(1 - time)));
  }

  private static RowFunction difference(Call call, ZoneId zone) {
    if (call.arguments().size() == 1) {
      return (in, out) -> out.interval(in.interval(0).negate());
    }
    if (call.argumentType(0).kind() == TypeKind.INTERVAL) {
      return (in, out) -> out.interval(Intervals.add(in.interval(0), in.interval(1).negate()));
    }
    if (call.type().kind() == TypeKind.TIME) {
      return (in, out) -> out.whole(Dates.timeOf(in.whole(0) - Dates.timeOf(in.whole(1))));
    }
    if (call.argumentType(0).kind() == TypeKind.TIME) {
      return (in, out) -> out.interval(new Interval(0, 0, in.whole(0) - in.whole(1)));
    }
    if (call.argumentType(1).kind() == TypeKind.INTERVAL) {
      Timeline timeline = new Timeline(call.argumentType(0), zone);
      return (in, out) -> out.whole(timeline.add(in.whole(0), in.interval(1).negate()));
    }
    if (call.argumentType(0).kind() == TypeKind.DATE) {
      return (in, out) -> out.whole(in.whole(0) - in.whole(1));
    }
    return (in, out) ->
        out.interval(
            Intervals.justifyHours(
                new Interval(0, 0, Math.subtractExact(in.whole(0), in.whole(1)))));
  }
}
