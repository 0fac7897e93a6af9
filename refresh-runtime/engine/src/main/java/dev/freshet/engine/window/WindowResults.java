package dev.freshet.engine.window;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.aggregate.FrameAggregate;
import dev.freshet.engine.aggregate.FrameParts;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.engine.state.RowOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/** Evaluates a window's calls over some of its rows. */
final class WindowResults {
  private final Window plan;
  private final Places places;
  private final Batch rows;
  private final Totals earlier;
  private final Batch earlierStates;

  /** The totals are of the rows that come before these in their partitions. */
  WindowResults(Window plan, RowOrder order, Places places, Totals earlier) {
    this.plan = plan;
    this.places = places;
    this.earlier = earlier;
    rows = order.restore(places.arranged());
    earlierStates = earlier.stateOf(places.arranged());
  }

  /** The rows, each followed by its results. */
  Batch evaluate(RowErrors errors) {
    Vector[] results = new Vector[plan.calls().size()];
    Arrays.setAll(results, i -> evaluate(i, errors));
    return rows.beside(Batch.of(rows.size(), results));
  }

  private Vector evaluate(int position, RowErrors errors) {
    WindowCall call = plan.calls().get(position);
    FixedVector earlierRows = earlier.rows(earlierStates);
    FixedVector earlierRuns = earlier.peerRuns(earlierStates);
    switch (call.function()) {
      case ROW_NUMBER:
        return longs(row -> earlierRows.value(row) + row - places.partitionStart(row) + 1);
      case RANK:
        return longs(row -> earlierRows.value(row) + rowsBeforePeers(row, 0) + 1);
      case DENSE_RANK:
        return longs(row -> earlierRuns.value(row) + places.earlierPeerRuns(row) + 1);
      case PERCENT_RANK:
        return longs(row -> ratio(rowsBeforePeers(row, 0), Math.max(1, partitionSize(row) - 1)));
      case CUME_DIST:
        return longs(row -> ratio(rowsBeforePeers(row, 1), partitionSize(row)));
      case NTILE:
        return longs(
            row -> bucket(row - places.partitionStart(row), partitionSize(row), call.number()));
      case NTH_VALUE:
        return nthValues(call, new Frames(plan, places, rows).of(call));
      default:
        return new FrameAggregate(call.aggregate().orElseThrow(), plan.input().types())
            .evaluate(
                rows,
                new Frames(plan, places, rows).of(call),
                earlier.aggregate(position, earlierStates),
                errors);
    }
  }

  private Vector nthValues(WindowCall call, List<FrameParts> frames) {
    Batch arguments = rows.select(call.arguments());
    VectorBuilder values = VectorBuilder.of(call.resultType(plan.input().types()), rows.size());
    for (int row = 0; row < rows.size(); row++) {
      int at = nthRow(frames, row, call.number());
      if (at >= 0) {
        values.append(arguments.column(0), at);
      } else if (arguments.width() > 1) {
        values.append(arguments.column(1), row);
      } else {
        values.appendNull();
      }
    }
    return values.build();
  }

  /** The nth row of a row's frame, or its last if n is negative; or -1 if there is none. */
  private static int nthRow(List<FrameParts> frames, int row, int n) {
    int found = -1;
    int left = n;
    for (FrameParts part : frames) {
      int size = part.end(row) - part.start(row);
      if (n < 0 && size > 0) {
        found = part.end(row) - 1;
      } else if (n > 0 && left <= size) {
        return part.start(row) + left - 1;
      }
      left -= size;
    }
    return found;
  }

  /** When the rows do not divide evenly, the first buckets get one more each. */
  private static long bucket(long position, long size, long buckets) {
    long small = size / buckets;
    long inLargeBuckets = size % buckets * (small + 1);
    return 1
        + (position < inLargeBuckets
            ? position / (small + 1)
            : size % buckets + (position - inLargeBuckets) / small);
  }

  private long rowsBeforePeers(int row, int runsLater) {
    return places.peerStart(row, runsLater) - places.partitionStart(row);
  }

  private long partitionSize(int row) {
    return places.partitionEnd(row) - places.partitionStart(row);
  }

  private static long ratio(long part, long whole) {
    return Double.doubleToLongBits((double) part / whole);
  }

  private Vector longs(IntToLongFunction value) {
    long[] values = new long[rows.size()];
    Arrays.setAll(values, value);
    return new FixedVector(values.length, values, null);
  }
}
