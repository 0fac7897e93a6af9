package dev.freshet.engine.window;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.aggregate.FrameParts;
import dev.freshet.engine.hash.Comparables;
import dev.freshet.engine.plan.Exclusion;
import dev.freshet.engine.plan.FrameBound;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.engine.state.Search;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Finds the rows in each row's frame. */
final class Frames {
  private final Window plan;
  private final Places places;
  private final Batch rows;

  /** The rows are those of {@code places}, with the input's own columns. */
  Frames(Window plan, Places places, Batch rows) {
    this.plan = plan;
    this.places = places;
    this.rows = rows;
  }

  /** The runs of the call's frames, in order. */
  List<FrameParts> of(WindowCall call) {
    FrameParts whole = new FrameParts(rows.size(), edge(call.start(), 0), edge(call.end(), 1));
    if (call.exclusion() == Exclusion.NO_OTHERS) {
      return List.of(whole);
    }
    FrameBound excluded =
        new FrameBound(
            call.exclusion() == Exclusion.CURRENT_ROW
                ? FrameBound.Kind.ROWS
                : FrameBound.Kind.PEERS,
            0);
    FrameParts before = whole.within(whole::start, edge(excluded, 0));
    FrameParts after = whole.within(edge(excluded, 1), whole::end);
    return call.exclusion() == Exclusion.TIES
        ? List.of(before, whole.within(row -> row, row -> row + 1), after)
        : List.of(before, after);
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
