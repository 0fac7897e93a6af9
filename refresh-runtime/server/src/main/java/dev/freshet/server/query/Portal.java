package dev.freshet.server.query;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Literal;
import dev.freshet.server.wire.Format;
import dev.freshet.server.wire.MessageWriter;
import dev.freshet.sql.catalog.WireType;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.result.Cursor;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultColumn;
import dev.freshet.sql.session.Session;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A statement with its parameters. It runs once, and its rows may be fetched a few at a time. */
final class Portal {
  private final Session session;
  private final MessageWriter writer;
  private final PreparedStatement prepared;
  private final List<Literal> parameters;
  private final List<Format> formats;
  private Result result;
  private Cursor cursor;
  private boolean exhausted;

  Portal(
      Session session,
      MessageWriter writer,
      PreparedStatement prepared,
      List<Literal> parameters,
      List<Format> formats) {
    this.session = session;
    this.writer = writer;
    this.prepared = prepared;
    this.parameters = parameters;
    this.formats = formats;
  }

  void describe() {
    rowWriter(prepared.columns()).describe();
  }

  /** Sends the next {@code maxRows} rows, or all of them if that is not positive. */
  void execute(Client client, int maxRows) {
    if (prepared.statement().isEmpty()) {
      writer.begin('I').end();
      return;
    }
    if (result == null) {
      result = session.execute(prepared.statement().get(), parameters, client);
      requireColumnsAsDescribed();
    } else {
      session.restartTimeout();
    }
    RowWriter rows = rowWriter(result.columns());
    if (result.hasRows() && !exhausted && !send(rows, maxRows)) {
      writer.begin('s').end();
      return;
    }
    exhausted = true;
    close();
    writer.begin('C').putString(result.tag(rows.written())).end();
  }

  /** Returns whether the last row has been sent. */
  private boolean send(RowWriter rows, int maxRows) {
    if (cursor == null && maxRows <= 0) {
      result.read(rows::write);
      return true;
    }
    if (cursor == null) {
      cursor = new Cursor(result);
    }
    return cursor.fetch(rows::write, maxRows <= 0 ? Long.MAX_VALUE : maxRows);
  }

  /** The client decodes rows by the earlier description, and a table may have changed since. */
  private void requireColumnsAsDescribed() {
    if (!outline(result.columns()).equals(outline(prepared.columns()))) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED, "cached plan must not change result type");
    }
  }

  private static List<Map.Entry<String, Integer>> outline(List<ResultColumn> columns) {
    return columns.stream()
        .map(column -> Map.entry(column.name(), WireType.oidOf(column.type())))
        .collect(Collectors.toList());
  }

  private RowWriter rowWriter(List<ResultColumn> columns) {
    return new RowWriter(writer, columns, formats, session.settings().zone());
  }

  void close() {
    if (cursor != null) {
      cursor.close();
      cursor = null;
    }
    if (result != null) {
      result.close();
    }
  }
}
