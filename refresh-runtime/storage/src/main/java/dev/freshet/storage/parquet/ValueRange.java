package dev.freshet.storage.parquet;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;

/** Finds the least and the greatest of a column's values, in the order that readers prune by. */
final class ValueRange {
  private ValueRange() {}

  /**
   * The least and the greatest of values without nulls, as two rows; or no rows if there is no such
   * value. NaN and intervals have no place in the stored order.
   */
  static Vector of(TypeKind kind, Vector values) {
    int least = -1;
    int greatest = -1;
    int rows = kind == TypeKind.INTERVAL ? 0 : values.size();
    for (int row = 0; row < rows; row++) {
      if (isNan(kind, values, row)) {
        continue;
      }
      if (least < 0) {
        least = row;
        greatest = row;
      } else if (compare(kind, values, row, greatest) > 0) {
        greatest = row;
      } else if (compare(kind, values, row, least) < 0) {
        least = row;
      }
    }
    return values.gather(new int[] {least, greatest}, least < 0 ? 0 : 2);
  }

  static int countNans(TypeKind kind, Vector values) {
    int count = 0;
    for (int row = 0; kind.isFloat() && row < values.size(); row++) {
      count += isNan(kind, values, row) ? 1 : 0;
    }
    return count;
  }

  private static boolean isNan(TypeKind kind, Vector values, int row) {
    return kind.isFloat() && Double.isNaN(((FixedVector) values).doubleValue(row));
  }

  private static int compare(TypeKind kind, Vector values, int row, int otherRow) {
    if (values instanceof BytesVector) {
      BytesVector bytes = (BytesVector) values;
      return bytes.compare(row, bytes, otherRow);
    }
    FixedVector fixed = (FixedVector) values;
    if (kind.isFloat()) {
      return Double.compare(fixed.doubleValue(row), fixed.doubleValue(otherRow));
    }
    int byHigh = Long.compare(fixed.high(row), fixed.high(otherRow));
    return byHigh != 0 ? byHigh : Long.compareUnsigned(fixed.value(row), fixed.value(otherRow));
  }
}
