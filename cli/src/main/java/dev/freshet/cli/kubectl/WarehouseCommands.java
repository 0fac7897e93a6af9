package dev.freshet.cli.kubectl;

import dev.freshet.cli.OutputOption;
import dev.freshet.cli.ScriptOptions;
import dev.freshet.cli.console.Console;
import dev.freshet.cli.console.TextTable;
import dev.freshet.cli.pipeline.Script;
import dev.freshet.cli.report.GraphOptions;
import dev.freshet.cli.report.PipelineGraph;
import dev.freshet.cli.report.Queries;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.ResourceStatus;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.TableResource;
import dev.freshet.crds.Warehouse;
import dev.freshet.sql.parser.statement.CopyNode;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.storage.catalog.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The commands that ask a warehouse's server. */
final class WarehouseCommands {
  private WarehouseCommands() {}

  /** A table, which may have a resource or have been made in SQL. */
  static final class NamedTable {
    final Warehouse warehouse;
    final String name;

    NamedTable(Site site, String argument) {
      Optional<FreshetResource<?, ?>> resource = site.find(argument, TableResource.class);
      warehouse = site.warehouse(resource);
      name = resource.map(table -> ((TableResource<?, ?>) table).tableName()).orElse(argument);
    }

    /** Its name as SQL writes it. Refuses a table that the warehouse does not have. */
    String identifier(Queries server) {
      String schema =
          server
              .query("SELECT schema_name FROM system.tables WHERE table_name = $1", name)
              .rows()
              .stream()
              .findAny()
              .orElseThrow(
                  () ->
                      Site.error(
                          "Warehouse "
                              + warehouse.name()
                              + " has no table "
                              + name
                              + ": see 'kubectl freshet status'"))
              .get(0);
      return Stream.of(
              schema,
              schema.equals(TableName.DEFAULT_SCHEMA) ? name : name.substring(schema.length() + 1))
          .map(part -> '"' + part.replace("\"", "\"\"") + '"')
          .collect(Collectors.joining("."));
    }
  }

  @Command(name = "graph", description = "Draw the pipeline, with each table's lag.")
  static final class Graph extends PluginCommand {
    @Mixin private GraphOptions output;

    @Override
    void run(Site site, Console console) throws SQLException, IOException {
      Map<String, Duration> downFor = new HashMap<>();
      for (SyncJob job : site.list(SyncJob.class)) {
        job.condition(ResourceStatus.READY)
            .filter(ready -> !ClusterStatus.holds(ready))
            .ifPresent(
                ready ->
                    downFor.put(
                        job.name(),
                        Duration.between(
                            Instant.parse(ready.getLastTransitionTime()), Instant.now())));
      }
      try (Tunnel server = new Tunnel(site, site.warehouse(Optional.empty()))) {
        output.print(PipelineGraph.read(server, downFor), console);
      }
    }
  }

  @Command(name = "history", description = "List a table's refreshes, oldest first.")
  static final class History extends PluginCommand {
    @Mixin private OutputOption output;

    @Parameters(paramLabel = "NAME", description = "A table, or its resource.")
    private String name;

    @Override
    void run(Site site, Console console) throws SQLException, IOException {
      NamedTable table = new NamedTable(site, name);
      try (Tunnel server = new Tunnel(site, table.warehouse)) {
        table.identifier(server);
        output.printer(console).print(server.query(Queries.HISTORY, table.name));
      }
    }
  }

  @Command(name = "explain", description = "Show how a table is refreshed.")
  static final class Explain extends PluginCommand {
    @Mixin private OutputOption output;

    @Parameters(paramLabel = "NAME", description = "A table, or its resource.")
    private String name;

    @Override
    void run(Site site, Console console) throws SQLException, IOException {
      NamedTable table = new NamedTable(site, name);
      try (Tunnel server = new Tunnel(site, table.warehouse)) {
        TextTable plan = server.query("EXPLAIN DYNAMIC TABLE " + table.identifier(server));
        output.printLines(
            console, plan.rows().stream().map(row -> row.get(0)).collect(Collectors.toList()));
      }
    }
  }

  @Command(
      name = "sql",
      description = "Run SQL statements as the administrator, stopping at the first error.")
  static final class Sql extends PluginCommand {
    private static final Pattern COPY_WITH_CLIENT =
        Pattern.compile("(?i)\\b(?:(FROM\\s+STDIN)|TO\\s+STDOUT)\\b");

    @Mixin private OutputOption output;

    @ArgGroup(multiplicity = "1")
    private ScriptOptions source;

    @Override
    void run(Site site, Console console) throws SQLException, IOException {
      List<Script> scripts = source.read(console);
      try (Tunnel server = new Tunnel(site, site.warehouse(Optional.empty()))) {
        for (Script script : scripts) {
          script.forEachStatement((index, statement) -> execute(server, statement, console));
        }
        if (server.connection.unwrap(BaseConnection.class).getTransactionState()
            != TransactionState.IDLE) {
          throw Script.openTransaction();
        }
      }
    }

    private void execute(Tunnel server, StatementNode node, Console console) {
      String text = node.source().text();
      Matcher copy = COPY_WITH_CLIENT.matcher(text);
      try (Statement statement = server.connection.createStatement()) {
        statement.setEscapeProcessing(false);
        if (node instanceof CopyNode && copy.find()) {
          CopyManager copier = server.connection.unwrap(PGConnection.class).getCopyAPI();
          if (copy.group(1) != null) {
            copier.copyIn(text, console.input());
          } else {
            copier.copyOut(text, console.output());
          }
        } else if (statement.execute(text)) {
          try (ResultSet rows = statement.getResultSet()) {
            output.printer(console).print(TextTable.of(rows));
          }
        }
        console.flush();
      } catch (SQLException e) {
        throw Site.error(e);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
