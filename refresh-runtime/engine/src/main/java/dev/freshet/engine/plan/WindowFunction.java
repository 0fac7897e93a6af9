package dev.freshet.engine.plan;

/** What a window call computes from a row's place in its partition, or from its frame. */
public enum WindowFunction {
  ROW_NUMBER,
  RANK,
  DENSE_RANK,
  PERCENT_RANK,
  CUME_DIST,
  /** The call's number is how many buckets there are. */
  NTILE,
  /**
   * The first argument at the frame's nth row, where n is the call's number; -1 is the last row. If
   * there is no such row, the second argument at the current row, or else null. LAG and LEAD are
   * this, over a frame of one row.
   */
  NTH_VALUE,
  /** The call's aggregate, over the frame. */
  AGGREGATE
}
