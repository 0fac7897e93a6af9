package dev.freshet.engine.state;

import java.util.function.IntPredicate;

/** Binary search over positions. */
public final class Search {
  private Search() {}

  /** The first position from one up to another that passes a test which stays true once it is. */
  public static int firstWhere(int from, int to, IntPredicate test) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
