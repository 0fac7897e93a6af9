package dev.freshet.engine.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.engine.expression.ExpressionJson;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;

/** Reads the stored form that {@link PlanWriter} writes. */
public final class PlanReader {
  private PlanReader() {}

  public static Plan read(JsonNode json) {
    List<Plan> inputs = list(json.get("inputs"), PlanReader::read);
    String kind = json.get("node").asText();
    switch (kind) {
      case "scan":
        return new Scan(
            json.get("tableId").asLong(),
            json.get("table").asText(),
            integers(json.get("fieldIds")),
            list(json.get("columns"), JsonNode::asText),
            types(json));
      case "values":
        return values(json);
      case "filter":
        return new Filter(inputs.get(0), ExpressionJson.fromJson(json.get("condition")));
      case "project":
        return new Project(inputs.get(0), list(json.get("expressions"), ExpressionJson::fromJson));
      case "join":
        return new Join(
            JoinType.valueOf(json.get("type").asText()),
            inputs.get(0),
            inputs.get(1),
            list(json.get("keys"), PlanReader::joinKey),
            json.has("condition") ? ExpressionJson.fromJson(json.get("condition")) : null);
      case "lookup":
        return new Lookup(
            JoinType.valueOf(json.get("type").asText()),
            inputs.get(0),
            (Scan) inputs.get(1),
            integers(json.get("keys")),
            list(json.get("dimensionKeys"), ExpressionJson::fromJson),
            json.has("condition") ? ExpressionJson.fromJson(json.get("condition")) : null,
            LookupPolicy.fromJson(json.get("policy")));
      case "aggregate":
        return new Aggregate(
            inputs.get(0), integers(json.get("keys")), list(json.get("calls"), PlanReader::call));
      case "unionAll":
        return new UnionAll(inputs);
      case "sort":
        return new Sort(
            inputs.get(0),
            integers(json.get("groupKeys")),
            sortKeys(json.get("keys")),
            json.get("offset").asLong(),
            json.get("limit").asLong(),
            Sort.Ranking.valueOf(json.get("ranking").asText()));
      case "window":
        return new Window(
            inputs.get(0),
            integers(json.get("partitionKeys")),
            sortKeys(json.get("order")),
            list(json.get("calls"), PlanReader::windowCall));
      case "expand":
        return new Expand(inputs.get(0), integers(json.get("columns")));
      case "recursion":
        return new Recursion(
            json.get("id").asInt(), quantifier(json), inputs.get(0), inputs.get(1));
      case "previousRound":
        return new PreviousRound(json.get("id").asInt(), types(json));
      default:
        throw new FreshetException(
            SqlState.FEATURE_NOT_SUPPORTED,
            "the stored plan has a step \"" + kind + "\" that needs a newer version of Freshet");
    }
  }

  private static Values values(JsonNode json) {
    KeyCodec codec = new KeyCodec(types(json));
    BatchBuilder rows = new BatchBuilder(codec.types(), json.get("rows").size());
    for (JsonNode row : json.get("rows")) {
      codec.decode(Base64.getDecoder().decode(row.asText()), 0, rows);
      rows.endRow(1);
    }
    return new Values(codec.types(), rows.build());
  }

  private static JoinKey joinKey(JsonNode json) {
    return new JoinKey(
        json.get("left").asInt(),
        json.get("right").asInt(),
        JoinKey.Nulls.valueOf(json.get("nulls").asText()));
  }

  private static AggregateCall call(JsonNode json) {
    return new AggregateCall(
        AggregateFunction.valueOf(json.get("function").asText()),
        quantifier(json),
        integers(json.get("arguments")),
        sortKeys(json.get("order")));
  }

  private static AggregateCall.Quantifier quantifier(JsonNode json) {
    return AggregateCall.Quantifier.valueOf(json.get("quantifier").asText());
  }

  private static WindowCall windowCall(JsonNode json) {
    return new WindowCall(
        WindowFunction.valueOf(json.get("function").asText()),
        json.has("aggregate") ? AggregateFunction.valueOf(json.get("aggregate").asText()) : null,
        integers(json.get("arguments")),
        json.get("number").asInt(),
        frameBound(json.get("start")),
        frameBound(json.get("end")),
        Exclusion.valueOf(json.get("exclusion").asText()));
  }

  private static FrameBound frameBound(JsonNode json) {
    return new FrameBound(
        FrameBound.Kind.valueOf(json.get("kind").asText()), json.get("amount").asInt());
  }

  private static List<SortKey> sortKeys(JsonNode keys) {
    return list(
        keys,
        key ->
            new SortKey(key.get("column").asInt(), SortOrder.valueOf(key.get("order").asText())));
  }

  private static List<SqlType> types(JsonNode json) {
    return list(json.get("types"), type -> SqlType.parse(type.asText()));
  }

  private static List<Integer> integers(JsonNode array) {
    return list(array, JsonNode::asInt);
  }

  private static <T> List<T> list(JsonNode array, Function<JsonNode, T> reader) {
    List<T> items = new ArrayList<>();
    for (JsonNode item : array) {
      items.add(reader.apply(item));
    }
    return items;
  }
}
