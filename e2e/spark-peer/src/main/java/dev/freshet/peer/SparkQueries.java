package dev.freshet.peer;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Times Spark SQL on Parquet. In the given folder, each NAME.table holds a CSV file's path and its
 * columns, and each NAME.sql a query, for which this writes NAME.millis and NAME.rows.
 */
public final class SparkQueries {
  private static final int WARM_UP_RUNS = 3;
  private static final int TIMED_RUNS = 3;

  private SparkQueries() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    try (SparkSession spark =
            SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
                .config("spark.sql.shuffle.partitions", 4)
                .config("spark.sql.adaptive.enabled", true)
                .config("spark.sql.autoBroadcastJoinThreshold", "32m")
                .getOrCreate();
        DirectoryStream<Path> tables = Files.newDirectoryStream(folder, "*.table");
        DirectoryStream<Path> queries = Files.newDirectoryStream(folder, "*.sql")) {
      spark.sparkContext().setLogLevel("ERROR");
      for (Path table : tables) {
        convert(spark, table);
      }
      for (Path query : queries) {
        time(spark, query);
      }
    }
  }

  private static void convert(SparkSession spark, Path table) throws IOException {
    List<String> lines = Files.readAllLines(table);
    String parquet = table + ".parquet";
    String columns = lines.get(1).replaceAll("varchar\\(\\d+\\)", "string");
    spark.read().option("sep", "|").schema(columns).csv(lines.get(0)).write().parquet(parquet);
    spark.read().parquet(parquet).createOrReplaceTempView(stem(table));
  }

  private static void time(SparkSession spark, Path query) throws IOException {
    List<String> millis = new ArrayList<>();
    List<Row> rows = List.of();
    for (int run = 0; run < WARM_UP_RUNS + TIMED_RUNS; run++) {
      long start = System.nanoTime();
      rows = spark.sql(Files.readString(query)).collectAsList();
      millis.add(Double.toString((System.nanoTime() - start) / 1e6));
    }
    Files.write(
        query.resolveSibling(stem(query) + ".millis"), millis.subList(WARM_UP_RUNS, millis.size()));
    Files.write(
        query.resolveSibling(stem(query) + ".rows"),
        rows.stream().map(row -> row.mkString("\t")).collect(Collectors.toList()));
  }

  private static String stem(Path file) {
    return file.getFileName().toString().replaceAll("\\..*", "");
  }
}
