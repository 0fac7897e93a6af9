package dev.freshet.data.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Decimal numbers, read with an optional exponent and written without one. */
public final class NumericForm extends TextForm {
  /** A number in lower case. Java's parsers take more than this, such as other scripts' digits. */
  static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d++)?");

  private final SqlType type;

  NumericForm(SqlType type) {
    this.type = type;
  }

  /** The number that the text spells, with as many places as it has. */
  public static BigDecimal parseExactly(byte[] utf8, int from, int to) {
    String text = Input.scalar(utf8, from, to);
    if (NUMBER.matcher(text).matches()) {
      try {
        return new BigDecimal(text);
      } catch (NumberFormatException hugeExponent) {
        throw new FreshetException(SqlState.NUMERIC_OUT_OF_RANGE, "value overflows numeric format");
      }
    }
    if (text.matches("nan|[+-]?inf(inity)?")) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          Input.quote(utf8, from, to) + " is not supported for type numeric: use double precision");
    }
    throw Input.invalid(TypeKind.NUMERIC, utf8, from, to);
  }

  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    if (!parsePlain(utf8, from, to, (FixedBuilder) out)) {
      Decimals.append(parseExactly(utf8, from, to), type, (FixedBuilder) out);
    }
  }

  /** Reads the usual number, short and with no exponent, without making an object. */
  private boolean parsePlain(byte[] utf8, int from, int to, FixedBuilder out) {
    boolean negative = from < to && utf8[from] == '-';
    long value = 0;
    int digits = 0;
    int point = -1;
    for (int at = negative ? from + 1 : from; at < to; at++) {
      int digit = utf8[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        digits++;
      } else if (utf8[at] == '.' && point < 0) {
        point = at;
      } else {
        return false;
      }
    }
    int missingPlaces = type.scale() - (point < 0 ? 0 : to - point - 1);
    if (digits == 0 || digits > Decimals.LONG_DIGITS || missingPlaces > Decimals.LONG_DIGITS) {
      return false;
    }
    if (missingPlaces < 0) {
      value = Decimals.divideRounding(value, Decimals.powerOfTen(-missingPlaces));
      missingPlaces = 0;
    }
    int allowedDigits = type.precision() - missingPlaces;
    if (allowedDigits <= Decimals.LONG_DIGITS && value >= Decimals.powerOfTen(allowedDigits)) {
      throw Decimals.overflow(type);
    }
    long factor = Decimals.powerOfTen(missingPlaces);
    long signed = negative ? -value : value;
    out.appendWide(Math.multiplyHigh(signed, factor), signed * factor);
    return true;
  }

  @Override
  String spell(Vector vector, int row) {
    BigDecimal value = Decimals.get((FixedVector) vector, row, type.scale());
    return (type.isBareNumeric() ? value.stripTrailingZeros() : value).toPlainString();
  }
}
