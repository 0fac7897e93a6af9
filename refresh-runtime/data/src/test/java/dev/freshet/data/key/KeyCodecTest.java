package dev.freshet.data.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KeyCodecTest {
  private static final SqlType WIDE = SqlType.numeric(38, 0);

  @ParameterizedTest
  @EnumSource(SortOrder.class)
  void keysSortAsTheirNumbersDo(SortOrder order) {
    Random random = new Random(1);
    List<BigInteger> numbers = new ArrayList<>();
    for (int bits = 0; bits < 127; bits++) {
      BigInteger power = BigInteger.ONE.shiftLeft(bits);
      for (BigInteger n :
          List.of(power, power.subtract(BigInteger.ONE), new BigInteger(bits, random))) {
        numbers.addAll(List.of(n, n.negate()));
      }
    }
    Collections.shuffle(numbers, random);
    FixedBuilder column = new FixedBuilder(0);
    numbers.forEach(column::appendBig);
    numbers.add(null);
    column.appendNull();

    FixedVector sorted = (FixedVector) sortAndDecode(WIDE, order, column.build());

    numbers.sort(comparator(order));
    assertThat(values(sorted, sorted::bigValue)).isEqualTo(numbers);
  }

  @ParameterizedTest
  @EnumSource(SortOrder.class)
  void keysSortAsTheirTextsDo(SortOrder order) {
    Random random = new Random(2);
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      StringBuilder text = new StringBuilder(random.nextBoolean() ? "" : "a long shared prefix");
      random.ints(random.nextInt(10), 0, 4).forEach(c -> text.append("\0\1aÿ".charAt(c)));
      texts.add(text.toString());
    }
    BytesBuilder column = new BytesBuilder(0);
    texts.forEach(column::appendString);
    texts.add(null);
    column.appendNull();

    BytesVector sorted = (BytesVector) sortAndDecode(SqlType.TEXT, order, column.build());

    texts.sort(comparator(order));
    assertThat(values(sorted, sorted::string)).isEqualTo(texts);
  }

  @Test
  void floatsSortWithNanLast() {
    List<Double> ascending =
        List.of(
            Double.NEGATIVE_INFINITY,
            -1.5,
            -Double.MIN_VALUE,
            -0.0,
            0.0,
            2.0,
            Double.POSITIVE_INFINITY,
            Double.NaN);
    FixedBuilder column = new FixedBuilder(0);
    ascending.stream().sorted(Comparator.reverseOrder()).forEach(column::appendDouble);

    FixedVector sorted =
        (FixedVector) sortAndDecode(SqlType.DOUBLE, SortOrder.ASC_NULLS_LAST, column.build());

    assertThat(values(sorted, sorted::doubleValue)).isEqualTo(ascending);
  }

  @Test
  void theStoredFormIsFixed() {
    BytesBuilder text = new BytesBuilder(1);
    text.appendString("a\0");
    Batch row =
        Batch.of(
            1,
            new FixedVector(1, new long[] {258}, null),
            new FixedVector(1, new long[] {-2}, null),
            text.build(),
            Vector.ofNulls(SqlType.DATE, 1));

    BytesVector keys =
        new KeyCodec(List.of(SqlType.INTEGER, SqlType.BIGINT, SqlType.TEXT, SqlType.DATE))
            .encode(row);

    assertThat(keys.bytes(0)).containsExactly(0x82, 1, 2, 0x7E, 0xFE, 1, 'a', 0, 0xFF, 0, 0, 0xFF);
  }

  private static <T> List<T> values(Vector vector, IntFunction<T> value) {
    return IntStream.range(0, vector.size())
        .mapToObj(row -> vector.isNull(row) ? null : value.apply(row))
        .collect(Collectors.toList());
  }

  private static <T extends Comparable<T>> Comparator<T> comparator(SortOrder order) {
    Comparator<T> values =
        order.isDescending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
    return order.putsNullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
  }

  private static Vector sortAndDecode(SqlType type, SortOrder order, Vector column) {
    KeyCodec codec = new KeyCodec(List.of(type), List.of(order));
    BytesVector keys = codec.encode(Batch.of(column.size(), column));
    BatchBuilder decoded = new BatchBuilder(List.of(type), 0);
    for (int row : KeySorter.order(keys)) {
      assertThat(codec.decode(keys.data(), keys.start(row), decoded)).isEqualTo(keys.end(row));
      decoded.endRow(1);
    }
    return decoded.build().column(0);
  }
}
