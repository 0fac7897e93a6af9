package dev.freshet.sql.result;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Results as the text that PostgreSQL shows. */
public final class ResultText {
  private ResultText() {}

  public static BytesVector of(SqlType type, Vector column, ZoneId zone) {
    if (type.kind().isText()) {
      return (BytesVector) column;
    }
    TextForm form = TextForm.of(type, zone);
    BytesBuilder text = new BytesBuilder(column.size());
    for (int row = 0; row < column.size(); row++) {
      form.format(column, row, text);
    }
    return text.build();
  }

  /** Reads a whole result into memory. A null value stays null. */
  public static List<List<String>> readAll(Result result, ZoneId zone) {
    List<TextForm> forms = new ArrayList<>();
    result.columns().forEach(column -> forms.add(TextForm.of(column.type(), zone)));
    List<List<String>> rows = new ArrayList<>();
    result.read(
        batch -> {
          for (int row = 0; row < batch.size(); row++) {
            List<String> values = new ArrayList<>(forms.size());
            for (int i = 0; i < forms.size(); i++) {
              values.add(forms.get(i).format(batch.column(i), row));
            }
            rows.add(values);
          }
        });
    return rows;
  }
}
