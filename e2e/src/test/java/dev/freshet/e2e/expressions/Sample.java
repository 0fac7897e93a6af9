package dev.freshet.e2e.expressions;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** A named list of values of one type. The last is null. */
final class Sample {
  private final SqlType type;
  private final List<String> values = new ArrayList<>();

  /** Values are parted by semicolons with a space on each side. */
  Sample(SqlType type, String list) {
    this.type = type;
    Collections.addAll(values, list.split(" ; "));
    values.replaceAll(
        value -> value.replace("<empty>", "").replace("<space>", " ").replace("<newline>", "\n"));
    values.add(null);
  }

  SqlType type() {
    return type;
  }

  int size() {
    return values.size();
  }

  String sql(int index) {
    String value = values.get(index);
    String typeName = type.isBareNumeric() ? "numeric" : type.toString();
    return "CAST("
        + (value == null ? "NULL" : "'" + value.replace("'", "''") + "'")
        + " AS "
        + typeName
        + ")";
  }

  Vector vector(IntStream indexes, ZoneId zone) {
    VectorBuilder vector = VectorBuilder.of(type, 0);
    TextForm form = TextForm.of(type, zone);
    indexes.forEach(
        index -> {
          if (values.get(index) == null) {
            vector.appendNull();
          } else {
            form.parse(values.get(index), vector);
          }
        });
    return vector.build();
  }
}
