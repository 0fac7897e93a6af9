package dev.freshet.storage.parquet;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded rows of every stored type, and their values as Iceberg's generic reader gives them. */
final class SampleRows {
  static final List<StoredColumn> COLUMNS =
      columns(
          "boolean",
          "smallint",
          "integer",
          "bigint",
          "real",
          "double precision",
          "numeric(9,2)",
          "numeric(18,4)",
          "numeric(19,0)",
          "numeric(27,5)",
          "numeric",
          "text",
          "varchar(300)",
          "bytea",
          "date",
          "timestamp",
          "timestamptz",
          "interval",
          "time",
          "bpchar",
          "uuid",
          "jsonb",
          "roaringbitmap",
          "integer[]",
          "text[]",
          "numeric(27,5)[]",
          "boolean[]");

  private static final double[] ODD_DOUBLES = {
    Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.0, -0.0
  };

  private SampleRows() {}

  private static List<StoredColumn> columns(String... types) {
    return IntStream.range(0, types.length)
        .mapToObj(i -> new StoredColumn(i + 1, "a " + types[i] + ".é", SqlType.parse(types[i])))
        .collect(Collectors.toList());
  }

  static Batch generate(int rows, int distinctValues, double nullShare) {
    Random random = new Random(rows);
    Vector[] vectors = new Vector[COLUMNS.size()];
    for (int i = 0; i < vectors.length; i++) {
      SqlType type = COLUMNS.get(i).type();
      VectorBuilder builder = VectorBuilder.of(type, rows);
      for (int row = 0; row < rows; row++) {
        if (random.nextDouble() < nullShare) {
          builder.appendNull();
        } else {
          append(type, new Random(random.nextInt(distinctValues) * 0x9e3779b97f4a7c15L), builder);
        }
      }
      vectors[i] = builder.build();
    }
    return Batch.of(rows, vectors);
  }

  private static void append(SqlType type, Random random, VectorBuilder builder) {
    if (type.isArray()) {
      VectorBuilder elements = VectorBuilder.of(type.element(), 0);
      for (int left = random.nextInt(4); left > 0; left--) {
        if (random.nextInt(4) == 0) {
          elements.appendNull();
        } else {
          append(type.element(), random, elements);
        }
      }
      new ArrayCodec(type).append(elements.build(), (BytesBuilder) builder);
      return;
    }
    if (builder instanceof BytesBuilder) {
      StringBuilder text = new StringBuilder();
      int[] letters = "az\u007fé中😀".codePoints().toArray();
      random.ints(random.nextInt(30), 0, 6).forEach(i -> text.appendCodePoint(letters[i]));
      ((BytesBuilder) builder).appendString(text.toString());
      return;
    }
    FixedBuilder fixed = (FixedBuilder) builder;
    double number = random.nextInt(9) == 0 ? ODD_DOUBLES[random.nextInt(5)] : random.nextGaussian();
    switch (type.kind()) {
      case BOOLEAN:
        fixed.appendLong(random.nextInt(2));
        break;
      case SMALLINT:
      case DATE:
        fixed.appendLong((short) random.nextInt());
        break;
      case INTEGER:
        fixed.appendLong(random.nextInt());
        break;
      case REAL:
        fixed.appendDouble((float) number);
        break;
      case DOUBLE:
        fixed.appendDouble(number);
        break;
      case NUMERIC:
        BigInteger digits =
            new BigInteger(random.nextInt(200), random).mod(BigInteger.TEN.pow(type.precision()));
        fixed.appendBig(random.nextBoolean() ? digits : digits.negate());
        break;
      case INTERVAL:
        fixed.appendWide(random.nextLong(), random.nextLong());
        break;
      default:
        fixed.appendLong(random.nextLong() >> 8);
    }
  }

  static List<List<Object>> values(List<StoredColumn> columns, Batch batch) {
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < batch.size(); row++) {
      List<Object> values = new ArrayList<>();
      for (int i = 0; i < columns.size(); i++) {
        values.add(value(columns.get(i).type(), batch.column(i), row));
      }
      rows.add(values);
    }
    return rows;
  }

  private static Object value(SqlType type, Vector vector, int row) {
    if (vector.isNull(row)) {
      return null;
    }
    if (type.isArray()) {
      Vector elements = new ArrayCodec(type).elements(vector, row);
      return IntStream.range(0, elements.size())
          .mapToObj(i -> value(type.element(), elements, i))
          .collect(Collectors.toList());
    }
    if (vector instanceof BytesVector) {
      BytesVector bytes = (BytesVector) vector;
      boolean isBinary = type.kind() == TypeKind.BYTEA || type.kind() == TypeKind.ROARINGBITMAP;
      return isBinary ? ByteBuffer.wrap(bytes.bytes(row)) : bytes.string(row);
    }
    FixedVector fixed = (FixedVector) vector;
    long value = fixed.value(row);
    switch (type.kind()) {
      case BOOLEAN:
        return value == 1;
      case SMALLINT:
      case INTEGER:
        return Math.toIntExact(value);
      case REAL:
        return (float) fixed.doubleValue(row);
      case DOUBLE:
        return fixed.doubleValue(row);
      case NUMERIC:
        return new BigDecimal(fixed.bigValue(row), type.scale());
      case DATE:
        return LocalDate.ofEpochDay(value);
      case TIMESTAMP:
        return LocalDateTime.ofInstant(
            Instant.EPOCH.plus(value, ChronoUnit.MICROS), ZoneOffset.UTC);
      case TIMESTAMPTZ:
        return Instant.EPOCH.plus(value, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC);
      case INTERVAL:
        return ByteBuffer.allocate(16).putLong(fixed.high(row)).putLong(value).flip();
      default:
        return value;
    }
  }
}
