package dev.freshet.server.wire;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The binary form of numeric. Four shorts (the number of digits, the weight of the first, the sign
 * and the places to show) are followed by digits in base 10,000.
 */
final class BinaryNumeric {
  private static final BigInteger BASE = BigInteger.valueOf(10_000);
  private static final int PLACES_PER_DIGIT = 4;
  private static final int HEADER_BYTES = 8;
  private static final short POSITIVE = 0;
  private static final short NEGATIVE = 0x4000;

  /** Far more digits, on either side of the point, than any numeric of ours holds. */
  private static final int MAX_DIGITS = 250;

  private BinaryNumeric() {}

  static byte[] encode(BigDecimal value) {
    int places = Math.max(0, value.scale());
    int fractionDigits = (places + PLACES_PER_DIGIT - 1) / PLACES_PER_DIGIT;
    BigInteger rest = value.abs().setScale(fractionDigits * PLACES_PER_DIGIT).unscaledValue();
    Deque<Short> digits = new ArrayDeque<>();
    int weight = -fractionDigits - 1;
    while (rest.signum() != 0) {
      BigInteger[] quotientAndDigit = rest.divideAndRemainder(BASE);
      if (!digits.isEmpty() || quotientAndDigit[1].signum() != 0) {
        digits.addFirst(quotientAndDigit[1].shortValue());
      }
      rest = quotientAndDigit[0];
      weight++;
    }
    ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + Short.BYTES * digits.size());
    bytes.putShort((short) digits.size()).putShort((short) (digits.isEmpty() ? 0 : weight));
    bytes.putShort(value.signum() < 0 ? NEGATIVE : POSITIVE).putShort((short) places);
    digits.forEach(bytes::putShort);
    return bytes.array();
  }

  static BigDecimal decode(ByteBuffer bytes) {
    if (bytes.remaining() < HEADER_BYTES) {
      throw BinaryForm.malformed(SqlType.NUMERIC);
    }
    int count = bytes.getShort();
    int weight = bytes.getShort();
    short sign = bytes.getShort();
    int places = bytes.getShort();
    if (sign != POSITIVE && sign != NEGATIVE) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED, "NaN and infinity are not supported for type numeric");
    }
    if (bytes.remaining() != count * Short.BYTES || places < 0) {
      throw BinaryForm.malformed(SqlType.NUMERIC);
    }
    if (Math.max(Math.max(count, Math.abs(weight)), places / PLACES_PER_DIGIT) > MAX_DIGITS) {
      throw new FreshetException(SqlState.NUMERIC_OUT_OF_RANGE, "value overflows numeric format");
    }
    BigInteger unscaled = BigInteger.ZERO;
    while (bytes.hasRemaining()) {
      short digit = bytes.getShort();
      if (digit < 0 || digit >= BASE.intValue()) {
        throw BinaryForm.malformed(SqlType.NUMERIC);
      }
      unscaled = unscaled.multiply(BASE).add(BigInteger.valueOf(digit));
    }
    BigDecimal value =
        new BigDecimal(unscaled, (count - 1 - weight) * PLACES_PER_DIGIT)
            .setScale(places, RoundingMode.DOWN);
    return sign == NEGATIVE ? value.negate() : value;
  }
}
