package dev.freshet.connector.parquet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.Encoding;
import dev.freshet.sync.record.Origin;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceField;
import dev.freshet.sync.record.SourceRow;
import dev.freshet.sync.record.SqlText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Records of one schema as rows. A list of plain values is an array, and other nesting is JSON. */
final class ParquetRows {
  private final List<ParquetValue> values = new ArrayList<>();
  private final RecordShape shape;

  ParquetRows(MessageType schema) {
    List<SourceField> fields = new ArrayList<>();
    for (Type field : schema.getFields()) {
      ParquetValue value = valueOf(field);
      values.add(value);
      fields.add(SourceField.declared(field.getName(), value.type, Encoding.SQL));
    }
    shape = new RecordShape(RecordShape.Rigour.FILE, null, fields, List.of());
  }

  RecordShape shape() {
    return shape;
  }

  ChangeEvent eventOf(Group record, String file, long number) {
    String[] texts = new String[values.size()];
    Origin origin =
        new Origin() {
          @Override
          public String place() {
            return file + ": row " + number;
          }

          @Override
          public String record() {
            return SourceRow.of(texts).toJson(shape);
          }
        };
    for (int field = 0; field < texts.length; field++) {
      try {
        texts[field] = textOf(record, field);
      } catch (FreshetException e) {
        return ChangeEvent.malformed(origin, e.in("field " + shape.fields().get(field).name()));
      }
    }
    return ChangeEvent.insert(shape, SourceRow.of(texts), ChangeEvent.NO_TIME, origin);
  }

  /** Null stands for NULL. */
  String textOf(Group record, int field) {
    boolean isNull =
        record.getFieldRepetitionCount(field) == 0 && !isRepeated(record.getType().getType(field));
    return isNull ? null : values.get(field).spelling.of(record, field, 0);
  }

  private static ParquetValue valueOf(Type field) {
    if (field.isPrimitive() && !isRepeated(field)) {
      return ParquetValue.of(field.asPrimitiveType());
    }
    Type element = isList(field) && !isRepeated(field) ? elementOf(field.asGroupType()) : null;
    if (element == null || !element.isPrimitive()) {
      return new ParquetValue(
          SqlType.JSONB, (record, index, none) -> member(record, index).toString());
    }
    ParquetValue value = ParquetValue.of(element.asPrimitiveType());
    return new ParquetValue(
        SqlType.arrayOf(value.type),
        (record, index, first) ->
            SqlText.array(elements(record.getGroup(index, first), value.spelling::of)));
  }

  private static boolean isRepeated(Type field) {
    return field.isRepetition(Type.Repetition.REPEATED);
  }

  private static boolean isList(Type field) {
    return !field.isPrimitive()
        && field.getLogicalTypeAnnotation()
            instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation;
  }

  /** Old writers repeat the element itself, and new ones a group around it. */
  private static boolean wrapsItsElements(GroupType list) {
    Type repeated = list.getType(0);
    return !repeated.isPrimitive()
        && repeated.asGroupType().getFieldCount() == 1
        && !repeated.getName().equals("array")
        && !repeated.getName().equals(list.getName() + "_tuple");
  }

  private static Type elementOf(GroupType list) {
    return wrapsItsElements(list) ? list.getType(0).asGroupType().getType(0) : list.getType(0);
  }

  private static <T> List<T> elements(Group list, ParquetValue.Reading<T> reading) {
    List<T> elements = new ArrayList<>();
    boolean wrapped = wrapsItsElements(list.getType());
    for (int i = 0; i < list.getFieldRepetitionCount(0); i++) {
      Group holder = wrapped ? list.getGroup(0, i) : list;
      elements.add(
          holder.getFieldRepetitionCount(0) == 0 ? null : reading.of(holder, 0, wrapped ? 0 : i));
    }
    return elements;
  }

  private static JsonNode member(Group record, int field) {
    int count = record.getFieldRepetitionCount(field);
    if (!isRepeated(record.getType().getType(field))) {
      return count == 0 ? JsonNodeFactory.instance.nullNode() : json(record, field, 0);
    }
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    IntStream.range(0, count).forEach(index -> array.add(json(record, field, index)));
    return array;
  }

  private static JsonNode json(Group record, int field, int index) {
    Type type = record.getType().getType(field);
    JsonNodeFactory nodes = JsonNodeFactory.withExactBigDecimals(true);
    if (type.isPrimitive()) {
      ParquetValue value = ParquetValue.of(type.asPrimitiveType());
      String text = value.spelling.of(record, field, index);
      if (value.type.kind().isNumber() && text.matches("-?\\d.*")) {
        return nodes.numberNode(new BigDecimal(text));
      }
      return value.type.equals(SqlType.BOOLEAN)
          ? nodes.booleanNode(Boolean.parseBoolean(text))
          : nodes.textNode(text);
    }
    Group group = record.getGroup(field, index);
    if (isList(type)) {
      ArrayNode array = nodes.arrayNode();
      elements(group, ParquetRows::json).forEach(array::add);
      return array;
    }
    ObjectNode object = nodes.objectNode();
    if (type.getLogicalTypeAnnotation() instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation) {
      for (int i = 0; i < group.getFieldRepetitionCount(0); i++) {
        Group entry = group.getGroup(0, i);
        object.set(
            member(entry, 0).asText(),
            entry.getType().getFieldCount() > 1 ? member(entry, 1) : null);
      }
      return object;
    }
    for (int i = 0; i < group.getType().getFieldCount(); i++) {
      object.set(group.getType().getFieldName(i), member(group, i));
    }
    return object;
  }
}
