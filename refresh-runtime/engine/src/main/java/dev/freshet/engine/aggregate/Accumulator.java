package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import java.util.List;

/** The running state of one aggregate for many groups, which are numbered from 0. */
interface Accumulator {
  /** The columns in which {@link #state} is exchanged and stored. */
  List<SqlType> stateTypes();

  /** Makes room for this many groups. */
  void reserve(int groupCount);

  /** Adds weighted rows of the aggregate's arguments, each to its group. */
  void add(int[] groups, Batch arguments);

  /** Adds states, each to its group. */
  void merge(int[] groups, Batch states);

  /** The state of the first groups, which is valid until more is added. */
  Batch state(int groupCount);

  /** The aggregate's value for each of some states. */
  Vector result(Batch states, RowErrors errors);
}
