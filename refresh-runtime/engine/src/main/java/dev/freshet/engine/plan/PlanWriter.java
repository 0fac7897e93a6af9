package dev.freshet.engine.plan;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.expression.ExpressionJson;
import java.util.Base64;
import java.util.List;

/** Writes a plan's stored form, which {@link PlanReader} reads. */
public final class PlanWriter implements PlanVisitor<ObjectNode> {
  private PlanWriter() {}

  public static ObjectNode write(Plan plan) {
    ObjectNode json = plan.accept(new PlanWriter());
    ArrayNode inputs = json.putArray("inputs");
    plan.inputs().forEach(input -> inputs.add(write(input)));
    return json;
  }

  @Override
  public ObjectNode visit(Scan scan) {
    ObjectNode json = node("scan").put("tableId", scan.tableId()).put("table", scan.tableName());
    scan.fieldIds().forEach(json.putArray("fieldIds")::add);
    scan.columnNames().forEach(json.putArray("columns")::add);
    return withTypes(json, scan);
  }

  @Override
  public ObjectNode visit(Values values) {
    ObjectNode json = node("values");
    ArrayNode rows = json.putArray("rows");
    BytesVector encoded = new KeyCodec(values.types()).encode(values.rows());
    for (int row = 0; row < encoded.size(); row++) {
      rows.add(Base64.getEncoder().encodeToString(encoded.bytes(row)));
    }
    return withTypes(json, values);
  }

  @Override
  public ObjectNode visit(Filter filter) {
    return node("filter").set("condition", ExpressionJson.toJson(filter.condition()));
  }

  @Override
  public ObjectNode visit(Project project) {
    ObjectNode json = node("project");
    ArrayNode expressions = json.putArray("expressions");
    project.expressions().forEach(expression -> expressions.add(ExpressionJson.toJson(expression)));
    return json;
  }

  @Override
  public ObjectNode visit(Join join) {
    ObjectNode json = node("join").put("type", join.type().name());
    ArrayNode keys = json.putArray("keys");
    for (JoinKey key : join.keys()) {
      keys.addObject()
          .put("left", key.left())
          .put("right", key.right())
          .put("nulls", key.nulls().name());
    }
    join.condition().ifPresent(test -> json.set("condition", ExpressionJson.toJson(test)));
    return json;
  }

  @Override
  public ObjectNode visit(Lookup lookup) {
    ObjectNode json = node("lookup").put("type", lookup.type().name());
    lookup.keys().forEach(json.putArray("keys")::add);
    ArrayNode dimensionKeys = json.putArray("dimensionKeys");
    lookup.dimensionKeys().forEach(key -> dimensionKeys.add(ExpressionJson.toJson(key)));
    lookup.condition().ifPresent(test -> json.set("condition", ExpressionJson.toJson(test)));
    return json.set("policy", lookup.policy().toJson());
  }

  @Override
  public ObjectNode visit(Aggregate aggregate) {
    ObjectNode json = node("aggregate");
    aggregate.keys().forEach(json.putArray("keys")::add);
    ArrayNode calls = json.putArray("calls");
    for (AggregateCall call : aggregate.calls()) {
      ObjectNode entry =
          calls
              .addObject()
              .put("function", call.function().name())
              .put("quantifier", call.quantifier().name());
      call.arguments().forEach(entry.putArray("arguments")::add);
      addSortKeys(call.order(), entry.putArray("order"));
    }
    return json;
  }

  @Override
  public ObjectNode visit(UnionAll union) {
    return node("unionAll");
  }

  @Override
  public ObjectNode visit(Sort sort) {
    ObjectNode json = node("sort").put("offset", sort.offset()).put("limit", sort.limit());
    sort.groupKeys().forEach(json.putArray("groupKeys")::add);
    addSortKeys(sort.keys(), json.putArray("keys"));
    return json.put("ranking", sort.ranking().name());
  }

  @Override
  public ObjectNode visit(Window window) {
    ObjectNode json = node("window");
    window.partitionKeys().forEach(json.putArray("partitionKeys")::add);
    addSortKeys(window.order(), json.putArray("order"));
    ArrayNode calls = json.putArray("calls");
    for (WindowCall call : window.calls()) {
      ObjectNode entry =
          calls
              .addObject()
              .put("function", call.function().name())
              .put("number", call.number())
              .put("exclusion", call.exclusion().name());
      call.aggregate().ifPresent(aggregate -> entry.put("aggregate", aggregate.function().name()));
      call.arguments().forEach(entry.putArray("arguments")::add);
      entry
          .putObject("start")
          .put("kind", call.start().kind().name())
          .put("amount", call.start().amount());
      entry
          .putObject("end")
          .put("kind", call.end().kind().name())
          .put("amount", call.end().amount());
    }
    return json;
  }

  @Override
  public ObjectNode visit(Expand expand) {
    ObjectNode json = node("expand");
    expand.columns().forEach(json.putArray("columns")::add);
    return json;
  }

  @Override
  public ObjectNode visit(Recursion recursion) {
    return node("recursion")
        .put("id", recursion.id())
        .put("quantifier", recursion.quantifier().name());
  }

  @Override
  public ObjectNode visit(PreviousRound round) {
    return withTypes(node("previousRound").put("id", round.recursionId()), round);
  }

  private static void addSortKeys(List<SortKey> keys, ArrayNode array) {
    keys.forEach(
        key -> array.addObject().put("column", key.column()).put("order", key.order().name()));
  }

  private static ObjectNode node(String kind) {
    return JsonNodeFactory.instance.objectNode().put("node", kind);
  }

  private static ObjectNode withTypes(ObjectNode json, Plan plan) {
    ArrayNode types = json.putArray("types");
    plan.types().forEach(type -> types.add(type.toString()));
    return json;
  }
}
