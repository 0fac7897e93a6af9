package dev.freshet.sync;

import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.SyncSpec;
import java.util.List;

/** Runs the start of a job into a warehouse that is thrown away. */
public final class Preview {
  private static final String JOB = "preview";

  private Preview() {}

  /**
   * Writes the first rows of each target.
   *
   * @param real the version whose tables the job would write
   * @param scratch an empty warehouse
   */
  public static void write(
      SyncSpec spec,
      WarehouseVersion real,
      Warehouse scratch,
      JobEnvironment environment,
      int rows) {
    try (Transaction transaction = scratch.begin()) {
      spec.targetNames()
          .forEach(name -> real.table(name).ifPresent(table -> copyEmpty(table, transaction)));
      SyncJobs.define(transaction, null, JOB, spec.json().toString());
      transaction.commit();
    }
    JobCommitter committer = new JobCommitter(scratch, JOB, spec, environment, rows);
    try (Source source =
        environment.sourceFor(scratch.id(), JOB, spec, SourceContext.Mode.PREVIEW)) {
      source.poll(committer);
    }
  }

  private static void copyEmpty(Table table, Transaction transaction) {
    // With its field ids and properties, the copy has the same defaults.
    long id = transaction.createTable(table.name(), table.columns().subList(0, 1), List.of()).id();
    transaction.alterColumns(id, table.schema());
    table.properties().forEach((key, value) -> transaction.setProperty(id, key, value));
  }
}
