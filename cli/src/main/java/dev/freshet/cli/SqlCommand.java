package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.cli.console.ConsoleClient;
import dev.freshet.cli.console.ResultPrinter;
import dev.freshet.cli.pipeline.Script;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.server.upkeep.UpkeepThread;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.session.Database;
import dev.freshet.sql.session.Session;
import dev.freshet.storage.Warehouse;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Run SQL statements on a warehouse, stopping at the first error.")
final class SqlCommand extends Subcommand {
  @Mixin private WarehouseOption location;
  @Mixin private OutputOption output;

  @ArgGroup(multiplicity = "1")
  private ScriptOptions source;

  @Override
  void run(Console console, Termination termination) {
    termination.onRequest(console::closeInput);
    List<Script> scripts = source.read(console);
    try (Warehouse warehouse = location.openOrCreate();
        Session session =
            new Database(warehouse, WarehouseOption.scratch())
                .openSession(FileAccess.relativeTo(Path.of("")))) {
      Cancellation cancellation = termination.cancellation();
      termination.onRequest(session::cancel);
      UpkeepThread.runDuringAndAfter(
          warehouse,
          console::remark,
          cancellation,
          () -> run(scripts, session, console, cancellation));
    }
  }

  private void run(
      List<Script> scripts, Session session, Console console, Cancellation cancellation) {
    ResultPrinter printer = output.printer(console);
    Client client = new ConsoleClient(console);
    for (Script script : scripts) {
      script.forEachStatement(
          (index, statement) -> {
            cancellation.check();
            try (Result result = session.execute(statement, List.of(), client)) {
              printer.print(result, session.settings().zone());
            }
            console.flush();
          });
    }
    Script.requireNoOpenTransaction(session);
  }
}
