package dev.freshet.engine;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.Vector;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Rows as text with their weights, which tests can add up and compare. Null is "null". */
final class Bag {
  private final List<SqlType> types;
  private final List<TextForm> forms = new ArrayList<>();
  private final Map<List<String>, Long> weights = new LinkedHashMap<>();

  Bag(List<SqlType> types) {
    this.types = types;
    types.forEach(type -> forms.add(TextForm.of(type, ZoneOffset.UTC)));
  }

  List<SqlType> types() {
    return types;
  }

  Map<List<String>, Long> weights() {
    return weights;
  }

  Bag add(long weight, String... row) {
    weights.merge(List.of(row), weight, (a, b) -> a + b == 0 ? null : a + b);
    return this;
  }

  void add(Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      String[] texts = new String[types.size()];
      for (int i = 0; i < texts.length; i++) {
        Vector column = batch.column(i);
        texts[i] = column.isNull(row) ? "null" : forms.get(i).format(column, row);
      }
      add(batch.weight(row), texts);
    }
  }

  Batch toBatch() {
    BatchBuilder rows = new BatchBuilder(types, weights.size());
    weights.forEach(
        (row, weight) -> {
          for (int i = 0; i < row.size(); i++) {
            if (row.get(i).equals("null")) {
              rows.column(i).appendNull();
            } else {
              forms.get(i).parse(row.get(i), rows.column(i));
            }
          }
          rows.endRow(weight);
        });
    return rows.build();
  }
}
