package dev.freshet.refresh.foreign.jdbc;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.refresh.foreign.source.Address;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The query that asks a server for the rows with some keys. Values travel as text, both ways. */
final class KeyRequest {
  private final String subject;
  private final List<String> columns = new ArrayList<>();
  private final List<SqlType> types;
  private final List<Integer> keyPositions = new ArrayList<>();
  private final List<SqlType> keyTypes = new ArrayList<>();
  private final String sql;

  KeyRequest(String subject, Address address, List<String> columnNames, Lookup lookup) {
    this.subject = subject;
    types = lookup.dimension().types();
    columnNames.forEach(name -> columns.add(quote(name)));
    List<String> keyColumns = new ArrayList<>();
    List<String> names = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (int key = 0; key < lookup.keys().size(); key++) {
      Optional<ColumnReference> column = Lookup.columnOf(lookup.dimensionKeys().get(key));
      if (column.isPresent()) {
        SqlType type = lookup.input().types().get(lookup.keys().get(key));
        keyPositions.add(key);
        keyTypes.add(type);
        keyColumns.add("d." + columns.get(column.get().index()));
        names.add("k" + key);
        values.add("k.k" + key + "::" + type);
      }
    }
    if (keyColumns.isEmpty()) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED, subject + ": cast the key to the type of its column");
    }
    sql =
        String.format(
            "SELECT %s FROM %s d WHERE (%s) IN (SELECT %s FROM unnest(%s) k (%s))",
            columns.stream()
                .map(column -> "d." + column + "::text")
                .collect(Collectors.joining(", ")),
            quote(address.schemaName()) + "." + quote(address.tableName()),
            String.join(", ", keyColumns),
            String.join(", ", values),
            String.join(", ", Collections.nCopies(names.size(), "?::text[]")),
            String.join(", ", names));
  }

  /** Those of the join's keys that the server can test. */
  List<Integer> keyPositions() {
    return keyPositions;
  }

  Batch send(Connection connection, Batch keys) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < keyTypes.size(); i++) {
        TextForm form = TextForm.of(keyTypes.get(i), ZoneOffset.UTC);
        Vector key = keys.column(i);
        String[] texts = new String[keys.size()];
        Arrays.setAll(texts, row -> form.format(key, row));
        statement.setArray(i + 1, connection.createArrayOf("text", texts));
      }
      try (ResultSet result = statement.executeQuery()) {
        return read(result, keys.size());
      }
    }
  }

  private Batch read(ResultSet result, int expectedRows) throws SQLException {
    List<TextForm> forms =
        types.stream().map(type -> TextForm.of(type, ZoneOffset.UTC)).collect(Collectors.toList());
    BatchBuilder rows = new BatchBuilder(types, expectedRows);
    while (result.next()) {
      for (int i = 0; i < forms.size(); i++) {
        String text = result.getString(i + 1);
        try {
          forms.get(i).parseOrNull(text, rows.column(i));
        } catch (FreshetException e) {
          throw e.in(subject + ", column " + columns.get(i));
        }
      }
      rows.endRow(1);
    }
    return rows.build();
  }

  FreshetException failure(SQLException cause) {
    return new FreshetException(SqlState.IO_ERROR, subject + " failed: " + Login.reasonOf(cause));
  }

  private static String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }
}
