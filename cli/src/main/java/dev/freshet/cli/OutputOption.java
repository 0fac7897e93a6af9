package dev.freshet.cli;

import dev.freshet.cli.console.AlignedPrinter;
import dev.freshet.cli.console.Console;
import dev.freshet.cli.console.ConsoleClient;
import dev.freshet.cli.console.CsvPrinter;
import dev.freshet.cli.console.JsonPrinter;
import dev.freshet.cli.console.ResultPrinter;
import dev.freshet.cli.console.TextTable;
import dev.freshet.cli.report.Queries;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.session.Database;
import dev.freshet.sql.session.Session;
import dev.freshet.storage.Warehouse;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** The form in which a command prints rows. */
public final class OutputOption {
  /** What {@code --output} takes. */
  public enum Format {
    TABLE,
    CSV,
    JSON
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "table, csv or json.")
  private Format format = Format.TABLE;

  @Option(names = "--csv", description = "Print only headers and rows, as CSV.")
  private boolean csv;

  public Format format() {
    return csv ? Format.CSV : format;
  }

  public ResultPrinter printer(Console console) {
    switch (format()) {
      case CSV:
        return new CsvPrinter(console);
      case JSON:
        return new JsonPrinter(console);
      default:
        return new AlignedPrinter(console);
    }
  }

  /** For people as they are, and for programs as rows. */
  public void printLines(Console console, List<String> lines) {
    if (format() == Format.TABLE) {
      lines.forEach(console::println);
    } else {
      printer(console)
          .print(
              TextTable.of(
                  List.of("line"), lines.stream().map(List::of).collect(Collectors.toList())));
    }
  }

  /** Runs one query, whose parameters are text, and prints its result. */
  void printQuery(Console console, Warehouse warehouse, String sql, String... parameters) {
    printer(console).print(queries(console, warehouse).query(sql, parameters));
  }

  static Queries queries(Console console, Warehouse warehouse) {
    Database database = new Database(warehouse, WarehouseOption.scratch());
    return (sql, parameters) -> {
      List<Literal> values =
          Arrays.stream(parameters)
              .map(text -> Literal.of(SqlType.TEXT, text))
              .collect(Collectors.toList());
      try (Session session = database.openSession(FileAccess.none());
          Result result =
              session.execute(session.parse(sql).get(0), values, new ConsoleClient(console))) {
        return TextTable.of(result, session.settings().zone());
      }
    };
  }
}
