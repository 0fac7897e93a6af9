package dev.freshet.cli.kubectl;

import dev.freshet.cli.PlainCommand;
import dev.freshet.cli.console.Console;
import dev.freshet.operator.cluster.ClusterWriter;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import picocli.CommandLine.ParentCommand;

/** A command that works in one namespace of a cluster. */
abstract class PluginCommand extends PlainCommand {
  @ParentCommand private Plugin plugin;

  abstract void run(Site site, Console console) throws SQLException, IOException;

  @Override
  protected final void run(Console console) {
    try (Site site = plugin.connect()) {
      run(site, console);
    } catch (KubernetesClientException e) {
      boolean unreached = e.getStatus() == null && e.getCause() != null;
      throw Site.error(
          unreached
              ? "cannot reach the cluster: " + e.getCause().getMessage()
              : ClusterWriter.explain(e));
    } catch (SQLException e) {
      throw Site.error(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
