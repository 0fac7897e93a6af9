package dev.freshet.engine.join;

import dev.freshet.data.key.KeyRange;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Evaluator;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.hash.Comparables;
import dev.freshet.engine.plan.Inequality;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.state.RowBag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Stores the rows of each key in the order of their side of an {@link Inequality}, so that a change
 * reads only the rows beyond it. Rows whose value fails come first, and meet every other, so that
 * the condition raises its error as usual.
 */
final class Thresholds implements Placement {
  /** Whether anything above the join tells this input's rows apart. */
  enum Identity {
    MATTERS,
    /** Then a value that moves changes nothing beyond the span that it crosses. */
    IS_UNSEEN
  }

  private static final long FAILED = 0;
  private static final long COMPUTED = 1;

  private final List<SqlType> keyTypes;
  private final SqlType type;
  private final Evaluator value;
  private final boolean isLesser;
  private final boolean otherMayFail;
  private final Identity identity;

  Thresholds(Run run, Inequality inequality, int input, List<SqlType> keyTypes, Identity identity) {
    List<Expression> values = Casts.unify(inequality.values());
    this.keyTypes = keyTypes;
    this.identity = identity;
    type = values.get(input).type();
    value = Evaluator.compile(List.of(values.get(input)), run.context());
    isLesser = inequality.lesserInput() == input;
    otherMayFail = !(values.get(1 - input) instanceof ColumnReference);
  }

  @Override
  public List<SqlType> types() {
    return List.of(SqlType.BOOLEAN, type);
  }

  @Override
  public Batch of(Batch rows) {
    RowErrors errors = new RowErrors(rows.size());
    Vector values = value.evaluate(rows, errors)[0];
    long[] outcomes = new long[rows.size()];
    Arrays.setAll(outcomes, row -> errors.at(row) == null ? COMPUTED : FAILED);
    return rows.withColumns(
        new FixedVector(rows.size(), outcomes, null), Comparables.of(type, values));
  }

  @Override
  public RowIndex index(Batch placedRows) {
    return new KeyIndex(keyTypes, placedRows) {
      @Override
      public void readCandidates(RowBag otherSide, BiConsumer<Batch, long[]> consumer) {
        otherSide.scan(ranges(placedRows, otherSide), consumer);
      }
    };
  }

  /** The change is in stored order, in which null values come last. */
  private List<KeyRange> ranges(Batch change, RowBag otherSide) {
    int keyCount = keyTypes.size();
    Batch keys = change.leading(keyCount);
    Batch outcomes = change.leading(keyCount + 1);
    Vector zeros = new FixedVector(change.size(), new long[change.size()], null);
    BytesVector keyPrefixes = otherSide.keys(keys);
    BytesVector failedPrefixes = otherSide.keys(keys.beside(keys.withColumns(zeros)));
    BytesVector outcomePrefixes = otherSide.keys(outcomes);
    BytesVector valuePrefixes = otherSide.keys(change.leading(keyCount + 2));
    BytesVector nullPrefixes =
        otherSide.keys(outcomes.beside(keys.withColumns(Vector.ofNulls(type, change.size()))));
    List<KeyRange> ranges = new ArrayList<>();
    int next = 0;
    while (next < change.size()) {
      int first = next;
      int last = -1;
      long weight = 0;
      for (; next < change.size() && keyPrefixes.compare(first, keyPrefixes, next) == 0; next++) {
        if (!change.column(keyCount + 1).isNull(next)) {
          last = next;
          weight += change.weight(next);
        }
      }
      KeyRange wholeKey = KeyRange.under(keyPrefixes.bytes(first));
      if (((FixedVector) change.column(keyCount)).value(first) == FAILED) {
        ranges.add(wholeKey);
        continue;
      }
      if (otherMayFail) {
        ranges.add(KeyRange.under(failedPrefixes.bytes(first)));
      }
      if (last < 0) {
        continue;
      }
      if (weight == 0 && identity == Identity.IS_UNSEEN) {
        ranges.add(KeyRange.spanning(valuePrefixes.bytes(first), valuePrefixes.bytes(last)));
      } else if (isLesser) {
        ranges.add(wholeKey.from(valuePrefixes.bytes(first)).before(nullPrefixes.bytes(first)));
      } else {
        ranges.add(KeyRange.spanning(outcomePrefixes.bytes(first), valuePrefixes.bytes(last)));
      }
    }
    return ranges;
  }
}
