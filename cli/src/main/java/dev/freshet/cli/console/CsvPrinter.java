package dev.freshet.cli.console;

import dev.freshet.data.csv.CsvWriter;
import dev.freshet.data.type.SqlType;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultColumn;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** Prints as {@code psql --quiet --csv}: no command tags, and null like empty text. */
public final class CsvPrinter implements ResultPrinter {
  private final Console console;

  public CsvPrinter(Console console) {
    this.console = console;
  }

  @Override
  public void print(Result result, ZoneId zone) {
    if (!result.hasRows()) {
      return;
    }
    List<SqlType> types =
        result.columns().stream().map(ResultColumn::type).collect(Collectors.toList());
    CsvWriter writer = CsvWriter.forPsql(result.columnNames(), types, zone);
    // The header waits for the first row, so that a query that fails at once prints nothing.
    AtomicBoolean started = new AtomicBoolean();
    Runnable start =
        () -> {
          if (!started.getAndSet(true)) {
            console.write(writer.header());
          }
        };
    result.read(
        batch -> {
          start.run();
          writer.write(batch, console.output());
        });
    start.run();
  }
}
