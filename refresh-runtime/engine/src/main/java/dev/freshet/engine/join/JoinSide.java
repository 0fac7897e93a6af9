package dev.freshet.engine.join;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.hash.KeyedLayout;
import dev.freshet.engine.plan.Inequality;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.JoinKey;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.Overlap;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.StateTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One input of a join: the form in which its rows are held, and when they come out alone. */
final class JoinSide {
  /** Which of a side's rows are output without a partner. */
  private enum Alone {
    NEVER,
    IF_UNMATCHED,
    IF_MATCHED
  }

  private final Join join;
  private final boolean left;
  private final Alone alone;
  private final KeyedLayout layout;
  private final Placement placement;
  private final List<SqlType> types;
  private final RowBag stored;

  private JoinSide(
      Run run, Join join, int input, Function<JoinKey, Integer> keyColumn, BitSet used) {
    this.join = join;
    left = input == 0;
    alone = alone(join.type());
    layout =
        new KeyedLayout(
            join.inputs().get(input).types(),
            join.keys().stream().map(keyColumn).collect(Collectors.toList()));
    placement = placement(run, input, used);
    types = new ArrayList<>(layout.types());
    types.addAll(keyCount(), placement.types());
    stored = new RowBag(run, types(), StateTable.ascending(types().size()), keyCount());
  }

  /** The join's consumer reads only the used columns of its output. */
  static JoinSide left(Run run, Join join, BitSet used) {
    return new JoinSide(run, join, 0, JoinKey::left, used.get(0, join.left().types().size()));
  }

  static JoinSide right(Run run, Join join, BitSet used) {
    return new JoinSide(
        run, join, 1, JoinKey::right, used.get(join.left().types().size(), join.types().size()));
  }

  private Placement placement(Run run, int input, BitSet used) {
    List<SqlType> keyTypes = layout.types().subList(0, keyCount());
    Optional<Inequality> inequality = Inequality.of(join);
    if (inequality.isPresent() && run.mode() != RunMode.QUERY) {
      Thresholds.Identity identity =
          used.isEmpty() && !countsMatches()
              ? Thresholds.Identity.IS_UNSEEN
              : Thresholds.Identity.MATTERS;
      return new Thresholds(run, inequality.get(), input, keyTypes, identity);
    }
    return Overlap.of(join)
        .<Placement>map(overlap -> new Spans(overlap.ends(input), run.context()))
        .orElseGet(() -> Placement.byKeys(keyTypes));
  }

  private Alone alone(JoinType type) {
    if (type == JoinType.FULL || type == (left ? JoinType.LEFT : JoinType.RIGHT)) {
      return Alone.IF_UNMATCHED;
    }
    if (left && !type.givesPairs()) {
      return type == JoinType.SEMI ? Alone.IF_MATCHED : Alone.IF_UNMATCHED;
    }
    return Alone.NEVER;
  }

  List<SqlType> types() {
    return types;
  }

  int keyCount() {
    return layout.keyCount();
  }

  /**
   * This side's rows as of the last run. A row's tally is the weight of its matches, if counted.
   */
  RowBag stored() {
    return stored;
  }

  RowIndex index(Batch rows) {
    return placement.index(rows);
  }

  boolean countsMatches() {
    return alone != Alone.NEVER;
  }

  /** Arranges input rows for joining. Those that a null key keeps from ever matching end here. */
  Batch admit(Batch input, Consumer<Batch> output) {
    Batch arranged = layout.arrange(input);
    Batch rows =
        arranged
            .leading(keyCount())
            .beside(placement.of(input))
            .beside(arranged.between(keyCount(), arranged.width()));
    for (int i = 0; i < keyCount(); i++) {
      Vector key = rows.column(i);
      if (key.nulls() != null && join.keys().get(i).nulls() == JoinKey.Nulls.DISTINCT) {
        Batch hopeless = rows.filter(key::isNull);
        emitAlone(hopeless, new long[hopeless.size()], output);
        rows = rows.filter(row -> !key.isNull(row));
      }
    }
    return rows;
  }

  /** This side's rows beside their partners, with the left columns first. */
  Batch pair(Batch rows, JoinSide other, Batch partners) {
    Batch own = restore(rows);
    Batch others = other.restore(partners);
    return left ? own.beside(others) : others.beside(own);
  }

  /** Outputs those of some new rows that come out alone. */
  void emitAlone(Batch rows, long[] matches, Consumer<Batch> output) {
    if (countsMatches()) {
      emit(rows.filter(row -> presence(matches[row]) == 1), output);
    }
  }

  /** Outputs the change for stored rows that gained their first match or lost their last. */
  void emitAloneChanges(Batch rows, long[] before, long[] after, Consumer<Batch> output) {
    long[] weights = new long[rows.size()];
    Arrays.setAll(
        weights, row -> rows.weight(row) * (presence(after[row]) - presence(before[row])));
    emit(rows.withWeights(weights).filter(row -> weights[row] != 0), output);
  }

  private Batch restore(Batch rows) {
    return layout.restore(
        rows.leading(keyCount())
            .beside(rows.between(keyCount() + placement.types().size(), rows.width())));
  }

  private int presence(long matches) {
    return (matches != 0) == (alone == Alone.IF_MATCHED) ? 1 : 0;
  }

  private void emit(Batch rows, Consumer<Batch> output) {
    restore(rows).forEachSlice(slice -> output.accept(padded(slice)));
  }

  private Batch padded(Batch rows) {
    if (!join.type().givesPairs()) {
      return rows;
    }
    List<SqlType> otherTypes = (left ? join.right() : join.left()).types();
    Vector[] nulls = new Vector[otherTypes.size()];
    Arrays.setAll(nulls, i -> Vector.ofNulls(otherTypes.get(i), rows.size()));
    return left ? rows.beside(rows.withColumns(nulls)) : rows.withColumns(nulls).beside(rows);
  }
}
