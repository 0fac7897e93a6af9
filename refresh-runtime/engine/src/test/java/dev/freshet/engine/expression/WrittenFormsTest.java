package dev.freshet.engine.expression;

import static dev.freshet.engine.expression.Constants.number;
import static dev.freshet.engine.expression.Functions.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.freshet.data.type.SqlType;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class WrittenFormsTest {
  private static final String STORED =
      "{\"call\":\"*\",\"arguments\":[{\"column\":0,\"type\":\"numeric(15,2)\"},"
          + "{\"literal\":\"1.10\",\"type\":\"numeric(3,2)\"}],\"type\":\"numeric(18,4)\"}";

  private final Expression price = new ColumnReference(0, SqlType.numeric(15, 2));
  private final Expression name = new ColumnReference(1, SqlType.TEXT);

  @Test
  void theStoredFormStaysAsItIs() throws IOException {
    Expression expression = call("*", price, number("1.10"));
    assertThat(ExpressionJson.toJson(expression).toString()).isEqualTo(STORED);
    assertThat(ExpressionJson.fromJson(new ObjectMapper().readTree(STORED))).isEqualTo(expression);
  }

  @Test
  void aDamagedStoredFormIsRefused() throws IOException {
    JsonNode damaged = new ObjectMapper().readTree("{\"call\":\"*\",\"type\":\"integer\"}");
    assertThatThrownBy(() -> ExpressionJson.fromJson(damaged)).hasMessageContaining("malformed");
  }

  @Test
  void theTextReadsAsSql() {
    Expression cheap = call("<", call("*", price, call("-", number("1"), price)), number("2.5"));
    Expression named =
        call("not", call("like", call("lower", name), Literal.of(SqlType.UNKNOWN, "o'%")));
    Expression choice =
        call("case", call("and", cheap, named), Casts.explicit(price, SqlType.INTEGER));
    assertThat(ExpressionText.describe(choice, List.of("price", "name")))
        .isEqualTo(
            "CASE WHEN ((price * (1 - price)) < 2.5) AND (NOT (lower(name) LIKE 'o''%')) THEN price::integer ELSE NULL END");
  }
}
