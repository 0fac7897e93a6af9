package dev.freshet.cli;

import dev.freshet.cli.console.AlignedPrinter;
import dev.freshet.cli.console.Console;
import dev.freshet.cli.console.ConsoleClient;
import dev.freshet.cli.console.CsvPrinter;
import dev.freshet.cli.console.ResultPrinter;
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
final class OutputOption {
  @Option(names = "--csv", description = "Print only headers and rows, as CSV.")
  private boolean csv;

  ResultPrinter printer(Console console) {
    return csv ? new CsvPrinter(console) : new AlignedPrinter(console);
  }

  /** Runs one query, whose parameters are text, and prints its result. */
  void printQuery(Console console, Warehouse warehouse, String sql, String... parameters) {
    List<Literal> values =
        Arrays.stream(parameters)
            .map(text -> Literal.of(SqlType.TEXT, text))
            .collect(Collectors.toList());
    try (Session session =
            new Database(warehouse, WarehouseOption.scratch()).openSession(FileAccess.none());
        Result result =
            session.execute(session.parse(sql).get(0), values, new ConsoleClient(console))) {
      printer(console).print(result, session.settings().zone());
    }
  }
}
