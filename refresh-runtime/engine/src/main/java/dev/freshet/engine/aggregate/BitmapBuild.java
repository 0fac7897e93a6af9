package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Bitmap;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.AggregateCall;
import java.util.Arrays;
import java.util.List;

/**
 * RB_BUILD_AGG. With DISTINCT it is told of a value only when that first comes or last goes, and
 * both flip its bit, so states combine by XOR and no delete rereads a group. Without DISTINCT it
 * can only be added to.
 */
final class BitmapBuild implements Accumulator {
  private final boolean flips;

  /** Null for a group that has had no value. */
  private Bitmap[] bitmaps = new Bitmap[0];

  BitmapBuild(AggregateCall.Quantifier quantifier) {
    flips = quantifier == AggregateCall.Quantifier.DISTINCT;
  }

  @Override
  public List<SqlType> stateTypes() {
    return List.of(SqlType.ROARINGBITMAP);
  }

  @Override
  public void reserve(int groupCount) {
    if (bitmaps.length < groupCount) {
      bitmaps = Arrays.copyOf(bitmaps, groupCount + groupCount / 2);
    }
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    FixedVector members = (FixedVector) arguments.column(0);
    for (int row = 0; row < groups.length; row++) {
      if (members.isNull(row)) {
        continue;
      }
      if (flips) {
        bitmapOf(groups[row]).toggle(members.value(row));
      } else {
        bitmapOf(groups[row]).add(members.value(row));
      }
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    for (int row = 0; row < groups.length; row++) {
      if (states.column(0).isNull(row)) {
        continue;
      }
      Bitmap state = Bitmap.get(states.column(0), row);
      if (flips) {
        bitmapOf(groups[row]).xor(state);
      } else {
        bitmapOf(groups[row]).or(state);
      }
    }
  }

  /** The empty set is null, which is also the aggregate of no values. */
  @Override
  public Batch state(int groupCount) {
    BytesBuilder states = new BytesBuilder(groupCount);
    for (int group = 0; group < groupCount; group++) {
      if (bitmaps[group] == null || bitmaps[group].cardinality() == 0) {
        states.appendNull();
      } else {
        states.appendBytes(bitmaps[group].toBytes());
      }
    }
    return Batch.of(groupCount, states.build());
  }

  @Override
  public Vector result(Batch states, RowErrors errors) {
    return states.column(0);
  }

  private Bitmap bitmapOf(int group) {
    if (bitmaps[group] == null) {
      bitmaps[group] = new Bitmap();
    }
    return bitmaps[group];
  }
}
