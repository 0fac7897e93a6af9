package dev.freshet.engine.expression;

import static dev.freshet.engine.expression.Constants.number;
import static dev.freshet.engine.expression.Functions.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.FixedVector;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EvaluatorTest {
  private static final String DIVISION_BY_ZERO = "error 22012";

  private final Rows rows = new Rows();
  private final Expression divisor = rows.column("integer", "5", "0", null, "20");
  private final Expression quotient = call("/", number("10"), divisor);
  private final Expression isZero = call("=", divisor, number("0"));
  private final Expression isLarge = call(">", quotient, number("1"));

  @Test
  void anErrorFailsOnlyItsRowAndIsNotMistakenForNull() {
    assertThat(rows.evaluate(quotient)).containsExactly("2", DIVISION_BY_ZERO, null, "0");
    assertThat(rows.evaluate(call("is_null", quotient)))
        .containsExactly("f", DIVISION_BY_ZERO, "t", "f");
    assertThat(rows.evaluate(call("coalesce", quotient, number("7"))))
        .containsExactly("2", DIVISION_BY_ZERO, "7", "0");
    assertThat(rows.evaluate(call("concat", quotient)))
        .containsExactly("2", DIVISION_BY_ZERO, "", "0");
    assertThat(rows.filter(isLarge))
        .containsExactly("kept", DIVISION_BY_ZERO, "dropped", "dropped");
  }

  @Test
  void aBranchThatARowDoesNotTakeCannotFailIt() {
    assertThat(rows.evaluate(call("case", isZero, number("-1"), quotient)))
        .containsExactly("2", "-1", null, "0");
    assertThat(rows.evaluate(call("coalesce", divisor, call("/", number("1"), number("0")))))
        .containsExactly("5", "0", DIVISION_BY_ZERO, "20");
    assertThat(rows.evaluate(call("case", isLarge, Literal.of(SqlType.TEXT, "large"))))
        .containsExactly("large", DIVISION_BY_ZERO, null, null);
  }

  @Test
  void aDecidingPartHidesAnErrorInEitherOrder() {
    Expression notZero = call("not", isZero);
    for (List<Expression> parts : List.of(List.of(notZero, isLarge), List.of(isLarge, notZero))) {
      assertThat(rows.evaluate(call("and", parts))).containsExactly("t", "f", null, "f");
      assertThat(rows.filter(call("and", parts)))
          .containsExactly("kept", "dropped", "dropped", "dropped");
    }
    for (List<Expression> parts : List.of(List.of(isZero, isLarge), List.of(isLarge, isZero))) {
      assertThat(rows.evaluate(call("or", parts))).containsExactly("t", "t", null, "f");
      assertThat(rows.filter(call("and", parts)).get(1)).isEqualTo(DIVISION_BY_ZERO);
    }
  }

  @Test
  void aSharedPartKeepsItsErrorsInsideALaterBranch() {
    Expression again = call("case", call("<", divisor, number("10")), quotient, number("9"));
    assertThat(rows.evaluate(call("or", isLarge, call("=", again, number("9")))))
        .containsExactly("t", DIVISION_BY_ZERO, "t", "t");
  }

  @Test
  void whatANullRowHoldsNeverRaises() {
    long[] leftovers = {1, Long.MAX_VALUE, 0, 2};
    Expression value =
        rows.column(
            SqlType.BIGINT,
            new FixedVector(4, leftovers, new boolean[] {false, true, true, false}));
    assertThat(rows.evaluate(call("*", value, value))).containsExactly("1", null, null, "4");
    assertThat(rows.evaluate(call("/", number("4"), value))).containsExactly("4", null, null, "2");
  }

  @Test
  void aLongListIsNullWhereItHasANullAndNoMatch() {
    List<Expression> arguments = new ArrayList<>(List.of(divisor));
    IntStream.range(10, 5000).forEach(item -> arguments.add(number(Integer.toString(item))));
    assertThat(rows.evaluate(call("in", arguments))).containsExactly("f", "f", null, "t");
    arguments.add(Literal.ofNull(SqlType.UNKNOWN));
    assertThat(rows.evaluate(call("in", arguments))).containsExactly(null, null, null, "t");
  }

  @Test
  void aScalarSubqueryFailsOnASecondRow() {
    assertThat(rows.evaluate(call("single_row", divisor, number("3"))))
        .containsExactly("error 21000", "3", "3", "error 21000");
  }

  @Test
  void foldingLeavesWhatFailsOrNeedsTheContext() {
    assertThat(Constants.fold(call("+", number("1"), number("2")))).isEqualTo(number("3"));
    Expression failing = call("/", number("1"), number("0"));
    assertThat(Constants.fold(failing)).isEqualTo(failing);

    Expression today = call("current_date");
    assertThat(Constants.fold(today)).isEqualTo(today);
    assertThat(Functions.isDeterministic(call("+", today, divisor))).isFalse();
    EvaluationContext tokyo = new EvaluationContext(Rows.CONTEXT.now(), ZoneId.of("Asia/Tokyo"));
    assertThat(((Literal) Constants.fold(today, tokyo)).text()).isEqualTo("2021-06-02");

    Expression noon =
        Constants.fold(
            Casts.explicit(Literal.of(SqlType.UNKNOWN, "2021-06-01 12:00"), SqlType.TIMESTAMPTZ));
    assertThat(((Literal) Constants.fold(noon, tokyo)).text()).isEqualTo("2021-06-01 03:00:00+00");
  }

  @Test
  void exactArithmeticAndComparisonAgreeWithBigDecimal() {
    Random random = new Random(20210601);
    for (int round = 0; round < 500; round++) {
      BigDecimal left =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(11));
      BigDecimal right =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(11));
      Rows one = new Rows();
      Expression column = one.column("numeric(38," + left.scale() + ")", left.toPlainString());
      Expression constant = Constants.numeric(right.toPlainString());
      assertThat(one.evaluate(call("+", column, constant)))
          .containsExactly(left.add(right).toPlainString());
      assertThat(one.evaluate(call("-", column, constant)))
          .containsExactly(left.subtract(right).toPlainString());
      assertThat(one.evaluate(call("*", column, constant)))
          .containsExactly(left.multiply(right).toPlainString());
      assertThat(one.filter(call("<", constant, column)))
          .containsExactly(right.compareTo(left) < 0 ? "kept" : "dropped");
    }
  }

  @Test
  void likeAgreesWithTheRegularExpressionThatItStandsFor() {
    Random random = new Random(20210601);
    String[] texts =
        Stream.generate(() -> word(random, "aab中", 24)).limit(100).toArray(String[]::new);
    Rows many = new Rows();
    Expression column = many.column("text", texts);
    for (int round = 0; round < 300; round++) {
      String pattern = word(random, "aab中_%%", 8);
      Pattern regex = Pattern.compile(pattern.replace('_', '.').replace("%", ".*"));
      assertThat(many.evaluate(call("like", column, Literal.of(SqlType.TEXT, pattern))))
          .as(pattern)
          .isEqualTo(
              Stream.of(texts)
                  .map(text -> regex.matcher(text).matches() ? "t" : "f")
                  .collect(Collectors.toList()));
    }
  }

  private static String word(Random random, String letters, int maxLength) {
    return random
        .ints(random.nextInt(maxLength), 0, letters.length())
        .mapToObj(i -> letters.substring(i, i + 1))
        .collect(Collectors.joining());
  }
}
