package dev.freshet.engine.window;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.hash.Comparables;
import dev.freshet.engine.plan.FrameBound;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.engine.state.Search;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The first row and the exclusive end of each row's frame. An empty frame has them equal. */
final class Frames {
  private final Window plan;
  private final Places places;
  private final Batch rows;
  private final int[] starts;
  private final int[] ends;

  /** The rows are those of {@code places}, with the input's own columns. */
  Frames(Window plan, WindowCall call, Places places, Batch rows) {
    this.plan = plan;
    this.places = places;
    this.rows = rows;
    starts = IntStream.range(0, rows.size()).map(edge(call.start(), 0)).toArray();
    ends = IntStream.range(0, rows.size()).map(edge(call.end(), 1)).toArray();
    Arrays.setAll(ends, row -> Math.max(starts[row], ends[row]));
  }

  int[] starts() {
    return starts;
  }

  int[] ends() {
    return ends;
  }

  /** With {@code past} 0, the bound's first row; with 1, the one after its last. */
  private IntUnaryOperator edge(FrameBound bound, long past) {
    switch (bound.kind()) {
      case ROWS:
        return row -> places.within(row, row + past + bound.amount());
      case PEERS:
        return row -> places.peerStart(row, past + bound.amount());
      case VALUE:
        BytesVector keys = encode(plan.order().get(0).column());
        BytesVector bounds = encode(bound.amount());
        return row ->
            Search.firstWhere(
                places.partitionStart(row),
                places.partitionEnd(row),
                at -> keys.compare(at, bounds, row) >= past);
      default:
        return past == 0 ? places::partitionStart : places::partitionEnd;
    }
  }

  private BytesVector encode(int column) {
    SqlType type = plan.types().get(column);
    return new KeyCodec(List.of(type), List.of(plan.order().get(0).order()))
        .encode(Batch.of(rows.size(), Comparables.of(type, rows.column(column))));
  }
}
