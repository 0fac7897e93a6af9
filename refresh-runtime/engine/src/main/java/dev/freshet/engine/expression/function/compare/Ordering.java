package dev.freshet.engine.expression.function.compare;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Interval;
import dev.freshet.data.value.Utf8;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.hash.Comparables;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** Compares values that are not null, of two types that need not be the same. */
abstract class Ordering {
  /** Below, at or above zero as the left value is less than, equal to or greater than the right. */
  abstract int compare(Vector left, int leftRow, Vector right, int rightRow);

  final int compare(Arguments in, int left, int right) {
    return compare(in.vector(left), in.index(left), in.vector(right), in.index(right));
  }

  static Ordering of(SqlType left, SqlType right) {
    if (left.kind() == TypeKind.CHAR) {
      return new OfChars();
    }
    if (!left.kind().isFixed()) {
      return Comparables.changes(left) ? new OfComparables(left) : new OfBytes();
    }
    if (left.kind().isFloat()) {
      return new OfFloats();
    }
    return left.kind() == TypeKind.INTERVAL ? new OfIntervals() : new OfCounts(left, right);
  }

  /** True if a value is a count of its type's {@link #unit}, so that it orders as an integer. */
  static boolean isCount(SqlType type) {
    return type.kind().isFixed() && !type.kind().isFloat() && type.kind() != TypeKind.INTERVAL;
  }

  /** What 1 stands for, on a scale shared by all the types that compare with this one. */
  static BigDecimal unit(SqlType type) {
    return BigDecimal.valueOf(
        type.kind() == TypeKind.DATE ? Dates.MICROS_PER_DAY : 1, type.scale());
  }

  private static final class OfBytes extends Ordering {
    @Override
    int compare(Vector left, int leftRow, Vector right, int rightRow) {
      return ((BytesVector) left).compare(leftRow, (BytesVector) right, rightRow);
    }
  }

  private static final class OfChars extends Ordering {
    @Override
    int compare(Vector left, int leftRow, Vector right, int rightRow) {
      BytesVector lefts = (BytesVector) left;
      BytesVector rights = (BytesVector) right;
      return Arrays.compareUnsigned(
          lefts.data(),
          lefts.start(leftRow),
          end(lefts, leftRow),
          rights.data(),
          rights.start(rightRow),
          end(rights, rightRow));
    }

    private static int end(BytesVector chars, int row) {
      return Utf8.endWithoutPadding(chars.data(), chars.start(row), chars.end(row));
    }
  }

  private static final class OfComparables extends Ordering {
    private final SqlType type;

    OfComparables(SqlType type) {
      this.type = type;
    }

    @Override
    int compare(Vector left, int leftRow, Vector right, int rightRow) {
      return comparable(left, leftRow).compare(0, comparable(right, rightRow), 0);
    }

    private BytesVector comparable(Vector values, int row) {
      return (BytesVector) Comparables.of(type, values.gather(new int[] {row}, 1));
    }
  }

  /** NaN equals itself and is the greatest value. Adding zero makes the two zeros equal. */
  private static final class OfFloats extends Ordering {
    @Override
    int compare(Vector left, int leftRow, Vector right, int rightRow) {
      return Double.compare(
          ((FixedVector) left).doubleValue(leftRow) + 0.0,
          ((FixedVector) right).doubleValue(rightRow) + 0.0);
    }
  }

  private static final class OfIntervals extends Ordering {
    @Override
    int compare(Vector left, int leftRow, Vector right, int rightRow) {
      return Interval.get((FixedVector) left, leftRow)
          .compareSpan(Interval.get((FixedVector) right, rightRow));
    }
  }

  /** Brings both sides to the finer unit, in as many bits as that takes. */
  private static final class OfCounts extends Ordering {
    private final BigInteger leftFactor;
    private final BigInteger rightFactor;
    private final boolean smallFactors;

    OfCounts(SqlType left, SqlType right) {
      BigDecimal finer = unit(left).min(unit(right));
      leftFactor = unit(left).divide(finer).toBigIntegerExact();
      rightFactor = unit(right).divide(finer).toBigIntegerExact();
      smallFactors = leftFactor.max(rightFactor).bitLength() < Long.SIZE;
    }

    @Override
    int compare(Vector left, int leftRow, Vector right, int rightRow) {
      FixedVector lefts = (FixedVector) left;
      FixedVector rights = (FixedVector) right;
      if (!smallFactors || !lefts.fitsLong(leftRow) || !rights.fitsLong(rightRow)) {
        return lefts
            .bigValue(leftRow)
            .multiply(leftFactor)
            .compareTo(rights.bigValue(rightRow).multiply(rightFactor));
      }
      long leftValue = lefts.value(leftRow);
      long rightValue = rights.value(rightRow);
      long leftTimes = leftFactor.longValue();
      long rightTimes = rightFactor.longValue();
      int order =
          Long.compare(
              Math.multiplyHigh(leftValue, leftTimes), Math.multiplyHigh(rightValue, rightTimes));
      return order != 0
          ? order
          : Long.compareUnsigned(leftValue * leftTimes, rightValue * rightTimes);
    }
  }
}
