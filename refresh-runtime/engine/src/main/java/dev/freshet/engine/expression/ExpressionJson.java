package dev.freshet.engine.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.VectorBuilder;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/**
 * The stored form of expressions. Each is an object with a {@code type}, and one of:
 *
 * <ul>
 *   <li>{@code column}: its position from 0;
 *   <li>{@code literal}: null, or a string with the value's text form, in UTC;
 *   <li>{@code call}: a name, with {@code arguments}.
 * </ul>
 */
public final class ExpressionJson {
  private ExpressionJson() {}

  public static JsonNode toJson(Expression expression) {
    ObjectNode node = JsonNodeFactory.instance.objectNode();
    if (expression instanceof ColumnReference) {
      node.put("column", ((ColumnReference) expression).index());
    } else if (expression instanceof Literal) {
      node.put("literal", ((Literal) expression).text());
    } else {
      ArrayNode arguments = node.put("call", ((Call) expression).name()).putArray("arguments");
      for (Expression argument : ((Call) expression).arguments()) {
        arguments.add(toJson(argument));
      }
    }
    return node.put("type", expression.type().toString());
  }

  public static Expression fromJson(JsonNode node) {
    if (!node.path("type").isTextual()) {
      throw malformed(node);
    }
    SqlType type = SqlType.parse(node.get("type").textValue());
    if (node.path("column").isInt()) {
      return new ColumnReference(node.get("column").intValue(), type);
    }
    if (node.path("literal").isNull()) {
      return Literal.ofNull(type);
    }
    if (node.path("literal").isTextual()) {
      VectorBuilder value = VectorBuilder.of(type, 1);
      TextForm.of(type, ZoneOffset.UTC).parse(node.get("literal").textValue(), value);
      return new Literal(type, value.build());
    }
    if (!node.path("call").isTextual() || !node.path("arguments").isArray()) {
      throw malformed(node);
    }
    List<Expression> arguments = new ArrayList<>();
    for (JsonNode argument : node.get("arguments")) {
      arguments.add(fromJson(argument));
    }
    return new Call(node.get("call").textValue(), arguments, type);
  }

  private static FreshetException malformed(JsonNode node) {
    return new FreshetException(
        SqlState.DATA_CORRUPTED, "a stored expression is malformed: " + node);
  }
}
