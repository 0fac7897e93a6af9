package dev.freshet.peer;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Spark in the test's own process, on loopback. */
final class LocalSpark {
  private LocalSpark() {}

  static SparkSession.Builder builder(Path folder) {
    return SparkSession.builder()
        .master("local[1]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.sql.warehouse.dir", folder.resolve("spark").toString())
        .config("spark.sql.session.timeZone", "UTC");
  }

  /** Sorted, with tabs between values, and ~ for NULL. */
  static List<String> rows(SparkSession spark, String query) {
    Dataset<Row> result = spark.sql(query);
    String[] names =
        IntStream.range(0, result.columns().length).mapToObj(i -> "c" + i).toArray(String[]::new);
    return result
        .toDF(names)
        .selectExpr(
            Arrays.stream(names)
                .map(name -> "coalesce(string(" + name + "), '~')")
                .toArray(String[]::new))
        .collectAsList()
        .stream()
        .map(row -> row.mkString("\t"))
        .sorted()
        .collect(Collectors.toList());
  }
}
