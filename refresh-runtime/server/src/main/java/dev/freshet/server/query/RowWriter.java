package dev.freshet.server.query;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.server.wire.Format;
import dev.freshet.server.wire.MessageWriter;
import dev.freshet.sql.catalog.WireType;
import dev.freshet.sql.result.ResultColumn;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Writes a result's description and its rows. */
final class RowWriter {
  private final MessageWriter writer;
  private final List<ResultColumn> columns;
  private final List<Format> formats;
  private final ZoneId zone;
  private long written;

  RowWriter(MessageWriter writer, List<ResultColumn> columns, List<Format> formats, ZoneId zone) {
    this.writer = writer;
    this.columns = columns;
    this.formats = formats;
    this.zone = zone;
  }

  static RowWriter ofText(MessageWriter writer, List<ResultColumn> columns, ZoneId zone) {
    return new RowWriter(writer, columns, Collections.nCopies(columns.size(), Format.TEXT), zone);
  }

  /** RowDescription, or NoData for a statement without a result. */
  void describe() {
    if (columns.isEmpty()) {
      writer.begin('n').end();
      return;
    }
    writer.begin('T').putShort(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      SqlType type = columns.get(i).type();

      // The two zeros say that the column is not to be looked up in pg_attribute.
      writer.putString(columns.get(i).name()).putInt(0).putShort(0);
      writer
          .putInt(WireType.oidOf(type))
          .putShort(WireType.sizeOf(type))
          .putInt(WireType.modifierOf(type));
      writer.putShort(formats.get(i).ordinal());
    }
    writer.end();
  }

  void write(Batch batch) {
    BytesVector[] encoded = new BytesVector[columns.size()];
    Arrays.setAll(
        encoded, i -> formats.get(i).encode(columns.get(i).type(), batch.column(i), zone));
    for (int row = 0; row < batch.size(); row++) {
      writer.begin('D').putShort(encoded.length);
      for (BytesVector column : encoded) {
        if (column.isNull(row)) {
          writer.putInt(-1);
        } else {
          writer
              .putInt(column.length(row))
              .putBytes(column.data(), column.start(row), column.end(row));
        }
      }
      writer.end();
    }
    written += batch.size();
  }

  long written() {
    return written;
  }
}
