package dev.freshet.engine.expression.function.array;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.Interval;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.function.time.Timeline;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;

/** The rows of {@code generate_series}, as an array. */
public final class Series {
  private Series() {}

  public static RowFunction find(Call call, ZoneId zone) {
    if (!"generate_series".equals(call.name())) {
      return null;
    }
    if (call.argumentType(0).kind().isNumber()) {
      return call.argumentType(0).kind().isInteger() ? Series::ofIntegers : Series::ofNumerics;
    }
    Timeline timeline = new Timeline(call.argumentType(0), zone);
    return (in, out) -> ofTimestamps(timeline, in, out);
  }

  private static void ofIntegers(Arguments in, Result out) {
    Result items = out.newElements();
    for (long i = 0, count = count(in); i < count; i++) {
      items.whole(in.whole(0) + i * in.wholeOr(2, 1));
    }
    out.array(items);
  }

  private static void ofNumerics(Arguments in, Result out) {
    Result items = out.newElements();
    for (long i = 0, count = count(in); i < count; i++) {
      items.decimal(in.decimal(0).add(step(in).multiply(BigDecimal.valueOf(i))));
    }
    out.array(items);
  }

  private static BigDecimal step(Arguments in) {
    return in.count() > 2 ? in.decimal(2) : BigDecimal.ONE;
  }

  private static long count(Arguments in) {
    requireProgress(step(in).signum());
    BigDecimal steps =
        in.decimal(1).subtract(in.decimal(0)).divide(step(in), 0, RoundingMode.FLOOR);
    long count =
        steps.signum() < 0 ? 0 : steps.min(BigDecimal.valueOf(Integer.MAX_VALUE)).longValue() + 1;
    Result.checkElementCount(count);
    return count;
  }

  /**
   * Each step starts from the item before it, so the 31st of a month may become the 28th for good.
   */
  private static void ofTimestamps(Timeline timeline, Arguments in, Result out) {
    Interval step = in.interval(2);
    int direction = Integer.signum(step.compareSpan(new Interval(0, 0, 0)));
    requireProgress(direction);
    Result items = out.newElements();
    for (long item = in.whole(0);
        Long.compare(item, in.whole(1)) != direction;
        item = timeline.add(item, step)) {
      Result.checkElementCount(items.builder().size() + 1L);
      items.whole(item);
    }
    out.array(items);
  }

  private static void requireProgress(int direction) {
    if (direction == 0) {
      throw new FreshetException(SqlState.INVALID_PARAMETER_VALUE, "step size cannot equal zero");
    }
  }
}
