package dev.freshet.sql.catalog;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.plan.Scan;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Gathers the rows of a declared table. A column that a row does not set has its default. */
final class RowList {
  private final Declaration table;
  private final Scan columns;
  private final List<Integer> fieldIds;
  private final List<String[]> rows = new ArrayList<>();

  RowList(Declaration table, List<Integer> fieldIds) {
    this.table = table;
    this.fieldIds = fieldIds;
    columns = table.schema().columns();
  }

  /** Starts a row. */
  RowList add() {
    rows.add(table.defaults().toArray(new String[0]));
    return this;
  }

  /** A collection becomes an array. */
  RowList set(String column, Object value) {
    rows.get(rows.size() - 1)[columns.columnNames().indexOf(column)] = textOf(value);
    return this;
  }

  /** The text form of a value, or null. */
  static String textOf(Object value) {
    if (!(value instanceof Collection)) {
      return Objects.toString(value, null);
    }
    return ((Collection<?>) value)
        .stream()
            .map(
                element ->
                    '"' + element.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"')
            .collect(Collectors.joining(",", "{", "}"));
  }

  Batch build() {
    List<Vector> vectors = new ArrayList<>();
    for (int fieldId : fieldIds) {
      SqlType type = columns.types().get(fieldId);
      TextForm form = TextForm.of(type, ZoneOffset.UTC);
      VectorBuilder values = VectorBuilder.of(type, rows.size());
      for (String[] row : rows) {
        if (row[fieldId] == null) {
          values.appendNull();
        } else {
          form.parse(row[fieldId], values);
        }
      }
      vectors.add(values.build());
    }
    return Batch.of(rows.size(), vectors.toArray(new Vector[0]));
  }
}
