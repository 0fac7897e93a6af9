package dev.freshet.data.csv;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes rows as lines. It keeps no state between calls. */
public final class CsvWriter {
  private enum Dialect {
    COPY,
    /** Never quotes an empty string, and quotes {@code \.} in any column. */
    PSQL
  }

  private final Dialect dialect;
  private final CsvOptions options;
  private final List<String> names;
  private final TextForm[] forms;

  private CsvWriter(
      Dialect dialect, CsvOptions options, List<String> names, List<SqlType> types, ZoneId zone) {
    this.dialect = dialect;
    this.options = options;
    this.names = new ArrayList<>(names);
    this.forms = types.stream().map(type -> TextForm.of(type, zone)).toArray(TextForm[]::new);
  }

  /** Writes as COPY TO does. */
  public static CsvWriter forCopy(
      CsvOptions options, List<String> names, List<SqlType> types, ZoneId zone) {
    return new CsvWriter(Dialect.COPY, options, names, types, zone);
  }

  /** Writes as {@code psql --csv} does. */
  public static CsvWriter forPsql(List<String> names, List<SqlType> types, ZoneId zone) {
    return new CsvWriter(Dialect.PSQL, CsvOptions.CSV_WITH_HEADER, names, types, zone);
  }

  /** One line as {@code psql --csv} writes it, with its line break. A value may be null. */
  public static String psqlLine(List<String> values) {
    return new String(forPsql(values, List.of(), ZoneOffset.UTC).header(), StandardCharsets.UTF_8);
  }

  /** The header line, or nothing if the options ask for none. */
  public byte[] header() {
    if (!options.hasHeader()) {
      return new byte[0];
    }
    BytesVector[] texts = new BytesVector[names.size()];
    for (int i = 0; i < texts.length; i++) {
      BytesBuilder name = new BytesBuilder(1);
      name.appendString(Objects.requireNonNullElse(names.get(i), ""));
      texts[i] = name.build();
    }
    BytesBuilder line = new BytesBuilder(1);
    appendLine(texts, 0, line);
    return line.build().bytes(0);
  }

  /** A line, with its line break, for each row; as many times as the row's weight says. */
  public BytesVector lines(Batch batch) {
    BytesVector[] texts = new BytesVector[forms.length];
    for (int column = 0; column < texts.length; column++) {
      BytesBuilder text = new BytesBuilder(batch.size());
      for (int row = 0; row < batch.size(); row++) {
        forms[column].format(batch.column(column), row, text);
      }
      texts[column] = text.build();
    }
    BytesBuilder lines = new BytesBuilder(batch.size());
    for (int row = 0; row < batch.size(); row++) {
      for (long copy = 0; copy < batch.weight(row); copy++) {
        appendLine(texts, row, lines);
      }
    }
    return lines.build();
  }

  /** Writes the {@link #lines} of a batch, without holding the copies of a row in memory. */
  public void write(Batch batch, OutputStream out) {
    BytesVector lines = lines(batch.withWeights(null));
    try {
      for (int row = 0; row < batch.size(); row++) {
        for (long copy = 0; copy < batch.weight(row); copy++) {
          out.write(lines.data(), lines.start(row), lines.length(row));
        }
      }
    } catch (IOException e) {
      throw new FreshetException(SqlState.IO_ERROR, "cannot write: " + e.getMessage(), e);
    }
  }

  private void appendLine(BytesVector[] texts, int row, BytesBuilder lines) {
    byte[] nullText = options.nullText();
    long maxLength = 1;
    for (BytesVector text : texts) {
      maxLength += (text.isNull(row) ? nullText.length : 2L * text.length(row)) + 3;
    }
    byte[] out = lines.beginValue(maxLength);
    int at = lines.usedBytes();
    for (int column = 0; column < texts.length; column++) {
      if (column > 0) {
        out[at++] = options.delimiter();
      }
      BytesVector text = texts[column];
      if (text.isNull(row)) {
        at = copy(nullText, 0, nullText.length, out, at);
      } else if (!options.isCsv()) {
        at = escape(text.data(), text.start(row), text.end(row), out, at);
      } else if (needsQuotes(text.data(), text.start(row), text.end(row))) {
        at = quote(text.data(), text.start(row), text.end(row), out, at);
      } else {
        at = copy(text.data(), text.start(row), text.end(row), out, at);
      }
    }
    out[at] = '\n';
    lines.endValue(at + 1);
  }

  private boolean needsQuotes(byte[] text, int from, int to) {
    for (int i = from; i < to; i++) {
      if (text[i] == options.delimiter()
          || text[i] == options.quote()
          || text[i] == '\n'
          || text[i] == '\r') {
        return true;
      }
    }
    boolean endMarker = to - from == 2 && text[from] == '\\' && text[from + 1] == '.';
    return dialect == Dialect.PSQL
        ? endMarker
        : (endMarker && names.size() == 1) || options.isNullText(text, from, to);
  }

  private int quote(byte[] text, int from, int to, byte[] out, int start) {
    int at = start;
    out[at++] = options.quote();
    for (int i = from; i < to; i++) {
      if (text[i] == options.quote() || text[i] == options.escape()) {
        out[at++] = options.escape();
      }
      out[at++] = text[i];
    }
    out[at] = options.quote();
    return at + 1;
  }

  private int escape(byte[] text, int from, int to, byte[] out, int start) {
    int at = start;
    for (int i = from; i < to; i++) {
      int control = text[i] < ' ' ? Escapes.CONTROLS.indexOf(text[i]) : -1;
      if (control >= 0 || text[i] == '\\' || text[i] == options.delimiter()) {
        out[at++] = '\\';
      }
      out[at++] = control < 0 ? text[i] : (byte) Escapes.CONTROL_LETTERS.charAt(control);
    }
    return at;
  }

  private static int copy(byte[] text, int from, int to, byte[] out, int start) {
    System.arraycopy(text, from, out, start, to - from);
    return start + to - from;
  }
}
