package dev.freshet.server.wire;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Dates;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.catalog.WireType;
import dev.freshet.sql.client.ParameterText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Values as PostgreSQL sends and receives them in binary format. */
public final class BinaryForm {
  /** PostgreSQL counts from 2000-01-01, and our vectors from 1970-01-01. */
  private static final long EPOCH_DAYS = LocalDate.of(2000, 1, 1).toEpochDay();

  private static final long EPOCH_MICROS = TimeUnit.DAYS.toMicros(EPOCH_DAYS);

  /** A jsonb is this byte, and then its text. */
  private static final char JSONB_VERSION = 1;

  private BinaryForm() {}

  public static BytesVector encode(SqlType type, Vector column) {
    if (type.isArray()) {
      return BinaryArray.encode(type, column);
    }
    if (column instanceof BytesVector
        && type.kind() != TypeKind.UUID
        && type.kind() != TypeKind.JSONB) {
      return (BytesVector) column;
    }
    BytesBuilder encoded = new BytesBuilder(column.size());
    ByteBuffer scratch = ByteBuffer.allocate(2 * Long.BYTES);
    for (int row = 0; row < column.size(); row++) {
      if (column.isNull(row)) {
        encoded.appendNull();
      } else if (type.kind() == TypeKind.JSONB) {
        encoded.appendString(JSONB_VERSION + ((BytesVector) column).string(row));
      } else if (type.kind() == TypeKind.UUID) {
        UUID value = UUID.fromString(((BytesVector) column).string(row));
        scratch
            .clear()
            .putLong(value.getMostSignificantBits())
            .putLong(value.getLeastSignificantBits());
        encoded.appendBytes(scratch.array());
      } else if (type.kind() == TypeKind.NUMERIC) {
        BigDecimal value = new BigDecimal(((FixedVector) column).bigValue(row), type.scale());
        encoded.appendBytes(
            BinaryNumeric.encode(type.isBareNumeric() ? value.stripTrailingZeros() : value));
      } else {
        put(type.kind(), (FixedVector) column, row, scratch.clear());
        encoded.appendBytes(scratch.array(), 0, scratch.position());
      }
    }
    return encoded.build();
  }

  private static ByteBuffer put(TypeKind kind, FixedVector values, int row, ByteBuffer target) {
    long value = values.value(row);
    switch (kind) {
      case BOOLEAN:
        return target.put((byte) value);
      case SMALLINT:
        return target.putShort((short) value);
      case INTEGER:
        return target.putInt((int) value);
      case REAL:
        return target.putFloat((float) values.doubleValue(row));
      case DATE:
        return target.putInt((int) (value - EPOCH_DAYS));
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return target.putLong(value - EPOCH_MICROS);
      case INTERVAL:
        long monthsAndDays = values.high(row);
        return target
            .putLong(value)
            .putInt((int) monthsAndDays)
            .putInt((int) (monthsAndDays >> 32));
      default:
        return target.putLong(value);
    }
  }

  /** Reads a parameter. Text and numeric go through their text forms, which hold their checks. */
  public static Literal decode(SqlType type, byte[] bytes, ZoneId zone) {
    TypeKind kind = type.kind();
    if (kind == TypeKind.NUMERIC) {
      String digits = BinaryNumeric.decode(ByteBuffer.wrap(bytes)).toPlainString();
      return ParameterText.parse(type, digits, zone);
    }
    if (type.isArray()) {
      return BinaryArray.decode(ParameterText.withoutModifiers(type), bytes, zone);
    }
    if (kind == TypeKind.BYTEA || kind == TypeKind.ROARINGBITMAP) {
      BytesBuilder value = new BytesBuilder(1);
      value.appendBytes(bytes);
      Expression cast = Casts.explicit(new Literal(SqlType.BYTEA, value.build()), type);
      return Constants.evaluate(cast, new EvaluationContext(Instant.EPOCH, zone));
    }
    if (kind == TypeKind.JSONB) {
      if (bytes.length == 0 || bytes[0] != JSONB_VERSION) {
        throw malformed(type);
      }
      return ParameterText.parse(type, Message.decode(bytes).substring(1), zone);
    }
    if (WireType.sizeOf(type) < 0) {
      return ParameterText.parse(type, Message.decode(bytes), zone);
    }
    if (bytes.length != WireType.sizeOf(type)) {
      throw malformed(type);
    }
    ByteBuffer source = ByteBuffer.wrap(bytes);
    if (kind == TypeKind.UUID) {
      return ParameterText.parse(
          type, new UUID(source.getLong(), source.getLong()).toString(), zone);
    }
    if (kind == TypeKind.INTERVAL) {
      FixedBuilder value = new FixedBuilder(1);
      value.appendWide(Long.rotateLeft(source.getLong(Long.BYTES), 32), source.getLong(0));
      return new Literal(type, value.build());
    }
    return Literal.of(type, get(kind, source));
  }

  private static long get(TypeKind kind, ByteBuffer source) {
    switch (kind) {
      case BOOLEAN:
        return source.get() == 0 ? 0 : 1;
      case SMALLINT:
        return source.getShort();
      case INTEGER:
        return source.getInt();
      case REAL:
        return Double.doubleToLongBits(source.getFloat());
      case DOUBLE:
        return Double.doubleToLongBits(source.getDouble());
      case DATE:
        return Dates.checkDate(source.getInt() + EPOCH_DAYS);
      case TIME:
        if (Long.compareUnsigned(source.getLong(0), Dates.MICROS_PER_DAY) > 0) {
          throw Dates.outOfRange("time");
        }
        return source.getLong();
      case TIMESTAMP:
      case TIMESTAMPTZ:
        // Infinity is the largest long, and must not wrap round into range.
        return Dates.checkTimestamp(
            Math.min(source.getLong(), Long.MAX_VALUE - EPOCH_MICROS) + EPOCH_MICROS);
      default:
        return source.getLong();
    }
  }

  static FreshetException malformed(SqlType type) {
    return new FreshetException(
        SqlState.INVALID_BINARY_REPRESENTATION, "incorrect binary data format for type " + type);
  }
}
