package dev.freshet.engine.expression;

import static dev.freshet.engine.expression.Functions.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.resolve.Signature;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionsTest {
  private final Rows rows = new Rows();

  static Stream<String> recordedCalls() throws IOException {
    try (InputStream file = FunctionsTest.class.getResourceAsStream("calls.tsv")) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8).lines().skip(1);
    }
  }

  @ParameterizedTest
  @MethodSource("recordedCalls")
  void givesWhatPostgresGives(String line) {
    String[] fields = line.split("\t");
    List<Expression> arguments = new ArrayList<>();
    for (String argument : List.of(fields).subList(1, fields.length - 1)) {
      arguments.add(rows.column(argument.substring(0, argument.indexOf(" '")), unquote(argument)));
    }
    Expression call =
        fields[0].startsWith("::")
            ? Casts.explicit(arguments.get(0), SqlType.parse(fields[0].substring(2)))
            : call(fields[0], arguments);
    String expected = fields[fields.length - 1];
    assertThat(rows.evaluate(call))
        .containsExactly("null".equals(expected) ? null : unquote(expected));
  }

  private static String unquote(String text) {
    return text.endsWith("'") ? text.substring(text.indexOf('\'') + 1, text.length() - 1) : text;
  }

  @Test
  void everySignatureIsDocumentedAndHasAKernel() throws IOException {
    String manual = Files.readString(Path.of("../../docs/functions.md")).replace("\\|", "|");
    for (String name : Signature.names()) {
      assertThat(manual).containsIgnoringCase("`" + name);
      for (Signature signature : Signature.named(name)) {
        Rows nulls = new Rows();
        List<Expression> arguments = new ArrayList<>();
        for (SqlType type : signature.parameters()) {
          arguments.add(nulls.column(type.toString(), (String) null));
        }
        Expression call =
            Functions.returnsSet(name) ? Functions.callSet(name, arguments) : call(name, arguments);
        assertThat(nulls.evaluate(call).get(0) == null).as(name).isEqualTo(!arguments.isEmpty());
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "numeric(15,2) | + | numeric(5,4) | numeric(18,4)",
        "numeric(15,2) | * | integer | numeric(25,2)",
        "numeric(38,16) | * | numeric(38,16) | numeric(38,20)",
        "numeric(38,30) | * | numeric(5,2) | numeric(38,30)",
        "numeric(15,2) | / | numeric(15,2) | numeric(38,16)",
        "numeric | * | numeric(5,2) | numeric(*,12)"
      })
  void typesNumericResults(String left, String operator, String right, String result) {
    assertThat(call(operator, rows.column(left), rows.column(right)).type()).hasToString(result);
  }

  @Test
  void aCastToPlainNumericLosesNothingButAssignmentRounds() {
    Expression fine = rows.column("numeric(20,15)", "0.123456789012345");
    assertThat(rows.evaluate(Casts.explicit(fine, SqlType.NUMERIC)))
        .containsExactly("0.123456789012345");
    assertThat(rows.evaluate(Casts.assignment(fine, SqlType.NUMERIC)))
        .containsExactly("0.123456789");
  }

  @Test
  void aQuotedNumberKeepsItsPlacesBesideANumeric() {
    Expression price = rows.column("numeric(5,2)", "1.23");
    assertThat(rows.evaluate(call("=", price, quoted("1.234")))).containsExactly("f");
    assertThat(rows.evaluate(call("in", price, quoted("1.234"), quoted("5")))).containsExactly("f");
  }

  @Test
  void assignmentToVarcharRefusesWhatACastCuts() {
    Expression text = rows.column("text", "abcd");
    assertThat(rows.evaluate(Casts.assignment(text, SqlType.varchar(3))))
        .containsExactly("error 22001");
    assertThat(rows.evaluate(Casts.explicit(text, SqlType.varchar(3)))).containsExactly("abc");
  }

  @Test
  void namesWhatCannotBeResolved() {
    Expression text = rows.column("text");
    Expression number = rows.column("integer");
    assertThatThrownBy(() -> call("=", text, number))
        .hasMessage("operator does not exist: text = integer");
    assertThatThrownBy(() -> call("lower", number))
        .hasMessage("function lower(integer) does not exist");
    assertThatThrownBy(() -> call("+", quoted("1"), quoted("2")))
        .hasMessage("operator is not unique: unknown + unknown");
    assertThatThrownBy(() -> call("+", number, quoted("x")))
        .hasMessage("invalid input syntax for type integer: \"x\"");
    assertThatThrownBy(() -> call("coalesce", text, number))
        .hasMessage("types text and integer cannot be matched");
    assertThatThrownBy(() -> call("not", number))
        .hasMessage("argument of NOT must be type boolean, not type integer");
    assertThatThrownBy(() -> Casts.explicit(number, SqlType.DATE))
        .hasMessage("cannot cast type integer to date");
  }

  @Test
  void patternsThatWouldBacktrackForEverEnd() {
    Expression text = rows.column("text", "a".repeat(5000));
    assertThat(rows.evaluate(call("like", text, quoted("%a_".repeat(50) + "%b"))))
        .containsExactly("f");
    assertThat(rows.evaluate(call("~", text, quoted("^(a+)+b")))).containsExactly("f");
    assertThat(rows.evaluate(call("~", text, quoted("((a{200}){200}){200}"))))
        .containsExactly("error 2201B");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(a)\\1", "a(?=b)", "\\ma", "(a.*?)b+"})
  void refusesRegularExpressionsThatWouldMatchDifferently(String pattern) {
    assertThat(rows.evaluate(call("substring", rows.column("text", "aab"), quoted(pattern))))
        .containsExactly("error 0A000");
  }

  @Test
  void refusesResultsAndExpressionsPastTheirLimits() {
    Expression huge = rows.column("integer", "2000000000");
    assertThat(rows.evaluate(call("repeat", quoted("ab"), huge))).containsExactly("error 54000");
    assertThat(rows.evaluate(call("lpad", quoted("ab"), huge))).containsExactly("error 54000");
    assertThatThrownBy(
            () -> Stream.iterate(huge, sum -> call("+", sum, huge)).skip(501).findFirst())
        .hasMessageContaining("500 levels");
    assertThatThrownBy(() -> Stream.iterate(huge, sum -> call("+", sum, sum)).skip(30).findFirst())
        .hasMessageContaining("1000000 parts");
  }

  private static Expression quoted(String text) {
    return Literal.of(SqlType.UNKNOWN, text);
  }
}
