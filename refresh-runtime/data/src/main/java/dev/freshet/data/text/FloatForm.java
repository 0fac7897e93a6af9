package dev.freshet.data.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Matcher;

/** Floats, written with the fewest digits that read back as the same value. */
final class FloatForm extends TextForm {
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private final TypeKind kind;

  /** Decimals of up to this many digits all read as different values. */
  private final int safeDigits;

  FloatForm(TypeKind kind) {
    this.kind = kind;
    safeDigits = kind == TypeKind.REAL ? 6 : 15;
  }

  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    String text = Input.scalar(utf8, from, to);
    Matcher number = NumericForm.NUMBER.matcher(text);
    double value;
    if (number.matches()) {
      value = kind == TypeKind.REAL ? Float.parseFloat(text) : Double.parseDouble(text);
      if (Double.isInfinite(value) || value == 0 && new BigDecimal(number.group(1)).signum() != 0) {
        throw new FreshetException(
            SqlState.NUMERIC_OUT_OF_RANGE,
            Input.quote(utf8, from, to) + " is out of range for type " + kind.sqlName());
      }
    } else if (text.matches("[+-]?nan")) {
      value = Double.NaN;
    } else if (text.matches("[+-]?inf(inity)?")) {
      value = text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    } else {
      throw Input.invalid(kind, utf8, from, to);
    }
    ((FixedBuilder) out).appendDouble(value);
  }

  @Override
  String spell(Vector vector, int row) {
    double value = ((FixedVector) vector).doubleValue(row);
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    String sign = Double.doubleToLongBits(value) < 0 ? "-" : "";
    if (value == 0) {
      return sign + "0";
    }
    BigDecimal shortest = shortest(Math.abs(value)).stripTrailingZeros();
    int exponent = shortest.precision() - shortest.scale() - 1;
    if (exponent >= -4 && exponent < safeDigits) {
      return sign + shortest.toPlainString();
    }
    return sign
        + shortest.scaleByPowerOfTen(-exponent).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + Digits.padded(Math.abs(exponent), 2);
  }

  /**
   * The shortest decimal that is nearer to the value than to its neighbours. The JDK's own digits
   * read back, but are sometimes too many or not the nearest.
   */
  private BigDecimal shortest(double value) {
    boolean real = kind == TypeKind.REAL;
    boolean normal = value >= (real ? Float.MIN_NORMAL : Double.MIN_NORMAL);
    if (normal && value < Decimals.powerOfTen(safeDigits)) {
      BigDecimal guess =
          new BigDecimal(real ? Float.toString((float) value) : Double.toString(value));
      if (guess.precision() <= safeDigits) {
        return guess;
      }
    }
    BigDecimal exact = new BigDecimal(value);
    BigDecimal previous =
        new BigDecimal(real ? Math.nextDown((float) value) : Math.nextDown(value));
    BigDecimal step = new BigDecimal(real ? Math.ulp((float) value) : Math.ulp(value));
    BigDecimal low = exact.add(previous).multiply(HALF);
    BigDecimal high = exact.add(step.multiply(HALF));
    for (int digits = normal ? safeDigits : 1; ; digits++) {
      // Below a power of two the range is half as wide, so only the decimal above may be in it.
      for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
        BigDecimal candidate = exact.round(new MathContext(digits, mode));
        if (candidate.compareTo(low) > 0 && candidate.compareTo(high) < 0) {
          return candidate;
        }
      }
    }
  }
}
