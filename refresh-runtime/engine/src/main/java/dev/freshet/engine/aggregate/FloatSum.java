package dev.freshet.engine.aggregate;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * SUM of floats, kept exactly and rounded once. A rounded total would depend on the order of the
 * rows, and would lose the 1 in 1e20 + 1 for good, even after the 1e20 is deleted.
 *
 * <p>The total is two doubles, which nearly always suffice, and a decimal for what they cannot
 * hold. NaN and the infinities are counted apart.
 */
final class FloatSum implements Accumulator {
  private static final int ROWS = 0;
  private static final int NANS = 1;
  private static final int POSITIVE_INFINITIES = 2;
  private static final int NEGATIVE_INFINITIES = 3;
  private static final int LARGE = 4;
  private static final int SMALL = 5;
  private static final int REST = 6;

  private final SqlType type;
  /** The fixed columns of the state, by the constants above. Doubles are held as their bits. */
  private final long[][] columns = new long[REST][0];

  private final Map<Integer, BigDecimal> rests = new HashMap<>();

  FloatSum(SqlType type) {
    this.type = type;
  }

  @Override
  public List<SqlType> stateTypes() {
    List<SqlType> types = new ArrayList<>(Collections.nCopies(LARGE, SqlType.BIGINT));
    types.addAll(List.of(SqlType.DOUBLE, SqlType.DOUBLE, SqlType.TEXT));
    return types;
  }

  @Override
  public void reserve(int groupCount) {
    Arrays.setAll(columns, i -> Accumulators.atLeast(columns[i], groupCount));
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    FixedVector values = (FixedVector) arguments.column(0);
    for (int row = 0; row < groups.length; row++) {
      if (!values.isNull(row)) {
        add(groups[row], values.doubleValue(row), arguments.weight(row));
      }
    }
  }

  private void add(int group, double value, long weight) {
    columns[ROWS][group] += weight;
    if (Double.isNaN(value)) {
      columns[NANS][group] += weight;
    } else if (Double.isInfinite(value)) {
      columns[value > 0 ? POSITIVE_INFINITIES : NEGATIVE_INFINITIES][group] += weight;
    } else if (Math.abs(weight) == 1) {
      addFinite(group, value * weight);
    } else {
      rests.merge(
          group, new BigDecimal(value).multiply(BigDecimal.valueOf(weight)), BigDecimal::add);
    }
  }

  private void addFinite(int group, double value) {
    double lost = addTo(columns[SMALL], group, addTo(columns[LARGE], group, value));
    if (lost != 0) {
      rests.merge(group, new BigDecimal(lost), BigDecimal::add);
    }
  }

  /** Adds what fits, and returns exactly what did not (Knuth's two-sum). */
  private static double addTo(long[] sums, int group, double value) {
    double before = Double.longBitsToDouble(sums[group]);
    double after = before + value;
    double taken = after - before;
    double lost = (before - (after - taken)) + (value - taken);
    if (!Double.isFinite(lost)) {
      return value;
    }
    sums[group] = Double.doubleToRawLongBits(after);
    return lost;
  }

  @Override
  public void merge(int[] groups, Batch states) {
    for (int row = 0; row < groups.length; row++) {
      for (int count = ROWS; count < LARGE; count++) {
        columns[count][groups[row]] += fixed(states, count).value(row);
      }
      addFinite(groups[row], fixed(states, LARGE).doubleValue(row));
      addFinite(groups[row], fixed(states, SMALL).doubleValue(row));
      if (!states.column(REST).isNull(row)) {
        rests.merge(groups[row], rest(states, row), BigDecimal::add);
      }
    }
  }

  @Override
  public Batch state(int groupCount) {
    BytesBuilder restTexts = new BytesBuilder(groupCount);
    for (int group = 0; group < groupCount; group++) {
      BigDecimal rest = rests.getOrDefault(group, BigDecimal.ZERO);
      if (rest.signum() == 0) {
        restTexts.appendNull();
      } else {
        restTexts.appendString(rest.toString());
      }
    }
    Vector[] vectors = new Vector[REST + 1];
    Arrays.setAll(
        vectors,
        i -> i == REST ? restTexts.build() : new FixedVector(groupCount, columns[i], null));
    return Batch.of(groupCount, vectors);
  }

  @Override
  public Vector result(Batch states, RowErrors errors) {
    FixedBuilder sums = new FixedBuilder(states.size());
    for (int row = 0; row < states.size(); row++) {
      boolean positive = fixed(states, POSITIVE_INFINITIES).value(row) != 0;
      boolean negative = fixed(states, NEGATIVE_INFINITIES).value(row) != 0;
      if (fixed(states, ROWS).value(row) == 0) {
        sums.appendNull();
      } else if (fixed(states, NANS).value(row) != 0 || positive && negative) {
        sums.appendDouble(Double.NaN);
      } else if (positive || negative) {
        sums.appendDouble(positive ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
      } else {
        double sum = type.kind() == TypeKind.REAL ? (float) total(states, row) : total(states, row);
        sums.appendDouble(sum);
        if (Double.isInfinite(sum)) {
          errors.mark(row, overflow());
        }
      }
    }
    return sums.build();
  }

  static FreshetException overflow() {
    return new FreshetException(SqlState.NUMERIC_OUT_OF_RANGE, "value out of range: overflow");
  }

  private static double total(Batch states, int row) {
    double large = fixed(states, LARGE).doubleValue(row);
    double small = fixed(states, SMALL).doubleValue(row);
    return states.column(REST).isNull(row)
        ? large + small
        : rest(states, row).add(new BigDecimal(large)).add(new BigDecimal(small)).doubleValue();
  }

  private static BigDecimal rest(Batch states, int row) {
    return new BigDecimal(((BytesVector) states.column(REST)).string(row));
  }

  private static FixedVector fixed(Batch states, int column) {
    return (FixedVector) states.column(column);
  }
}
