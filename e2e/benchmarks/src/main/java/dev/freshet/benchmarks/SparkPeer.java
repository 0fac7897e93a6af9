package dev.freshet.benchmarks;

import dev.freshet.e2e.support.Commands;
import dev.freshet.e2e.support.Sql;
import dev.freshet.e2e.support.TpchData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Has Spark time the queries, in a process with Spark's own class path. */
final class SparkPeer {
  /** Spark's averages of decimal(15,2) have six places. */
  static final int COMPARED_PLACES = 4;

  private final Path folder;

  /** Runs the queries on the data as generated. */
  SparkPeer(Path folder, TpchData data, List<Integer> queries)
      throws IOException, InterruptedException {
    this.folder = Files.createDirectories(folder);
    for (String table : TpchData.tables()) {
      Files.write(
          folder.resolve(table + ".table"),
          List.of(data.file(table).toString(), TpchData.columns(table)));
    }
    for (int query : queries) {
      Files.writeString(folder.resolve(query + ".sql"), TpchData.query(query));
    }
    List<String> command = new ArrayList<>(List.of("java", "-Xmx8g", "-XX:+UseParallelGC"));
    for (String opened :
        List.of(
            "java.lang",
            "java.lang.invoke",
            "java.net",
            "java.nio",
            "java.util",
            "sun.nio.ch",
            "sun.util.calendar",
            "sun.security.action")) {
      command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
    }
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("spark.classpath"),
            "dev.freshet.peer.SparkQueries",
            folder.toString()));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Commands.outputOf(builder.start());
  }

  List<Double> millis(int query) throws IOException {
    return Files.readAllLines(folder.resolve(query + ".millis")).stream()
        .map(Double::valueOf)
        .collect(Collectors.toList());
  }

  List<List<String>> rows(int query) throws IOException {
    return Files.readAllLines(folder.resolve(query + ".rows")).stream()
        .map(line -> List.of(line.split("\t", -1)))
        .collect(Collectors.toList());
  }

  /** The rows as a bag, with numbers cut to the places that both systems give. */
  static List<List<String>> comparable(List<List<String>> rows) {
    UnaryOperator<String> cut =
        text -> text.matches("-?\\d+\\.\\d+") ? Sql.round(text, COMPARED_PLACES) : text;
    return Sql.sorted(
        rows.stream()
            .map(row -> row.stream().map(cut).collect(Collectors.toList()))
            .collect(Collectors.toList()));
  }
}
