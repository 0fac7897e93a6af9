package dev.freshet.e2e.support;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** TPC-H's tables as CSV files, and its queries. */
public final class TpchData {
  private static final Map<String, String> PRIMARY_KEYS =
      Map.of(
          "region", "r_regionkey",
          "nation", "n_nationkey",
          "supplier", "s_suppkey",
          "customer", "c_custkey",
          "part", "p_partkey",
          "partsupp", "ps_partkey, ps_suppkey",
          "orders", "o_orderkey",
          "lineitem", "l_orderkey, l_linenumber");

  private final Path folder;
  private final double scale;

  /** Generates the files that the folder does not have yet. */
  public TpchData(Path folder, double scale) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.scale = scale;
    for (TpchTable<?> table : TpchTable.getTables()) {
      if (!Files.exists(file(table.getTableName()))) {
        generate(table);
      }
    }
  }

  public static String query(int number) throws IOException {
    try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8).replaceAll("--.*", "").strip();
    }
  }

  public static List<String> tables() {
    return TpchTable.getTables().stream().map(TpchTable::getTableName).collect(Collectors.toList());
  }

  public static List<String> columnNames(String table) {
    return TpchTable.getTable(table).getColumns().stream()
        .map(TpchColumn::getColumnName)
        .collect(Collectors.toList());
  }

  public static String columns(String table) {
    return TpchTable.getTable(table).getColumns().stream()
        .map(column -> column.getColumnName() + " " + sqlType(column))
        .collect(Collectors.joining(", "));
  }

  public static String createTable(String table) {
    return String.format(
        "CREATE TABLE %s (%s, PRIMARY KEY (%s))", table, columns(table), PRIMARY_KEYS.get(table));
  }

  public Path file(String table) {
    return folder.resolve(table + ".csv");
  }

  public int orderCount() {
    return (int) (1_500_000 * scale);
  }

  private static String sqlType(TpchColumn<?> column) {
    switch (column.getType().getBase()) {
      case IDENTIFIER:
        return "bigint";
      case INTEGER:
        return "int";
      case DATE:
        return "date";
      case DOUBLE:
        return "decimal(15,2)";
      default:
        return "varchar(" + column.getType().getPrecision().orElseThrow() + ")";
    }
  }

  private <E extends TpchEntity> void generate(TpchTable<E> table) throws IOException {
    Path unfinished = folder.resolve("unfinished");
    try (Writer out = Files.newBufferedWriter(unfinished)) {
      for (E row : table.createGenerator(scale, 1, 1)) {
        // Each field ends with a bar, and none contains one.
        String line = row.toLine();
        out.append(line, 0, line.length() - 1).append('\n');
      }
    }
    Files.move(unfinished, file(table.getTableName()));
  }
}
