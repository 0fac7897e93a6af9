package dev.freshet.sql.statement;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.planner.Parameters;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.system.SystemTables;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.Transaction;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What a running statement works with. */
public final class StatementContext {
  private final Invocation invocation;
  private final Services services;
  private final Supplier<Transaction> transaction;
  private final Client client;

  StatementContext(
      Invocation invocation, Services services, Supplier<Transaction> transaction, Client client) {
    this.invocation = invocation;
    this.services = services;
    this.transaction = transaction;
    this.client = client;
  }

  Services services() {
    return services;
  }

  Transaction transaction() {
    return transaction.get();
  }

  TransactionControl control() {
    return invocation.control;
  }

  SessionSettings settings() {
    return invocation.settings;
  }

  ZoneId zone() {
    return invocation.evaluation.zone();
  }

  FileAccess files() {
    return invocation.files;
  }

  Cancellation cancellation() {
    return invocation.cancellation;
  }

  Client client() {
    return client;
  }

  void notice(String message) {
    if (settings().wantsNotices()) {
      client.notice(message);
    }
  }

  /** The tables as they are now, with this transaction's work. */
  Tables tables() {
    return new Tables(transaction().current());
  }

  QueryPlanner planner() {
    return new QueryPlanner(
        tables(), Parameters.bound(invocation.parameters), invocation.evaluation);
  }

  /** The plan's rows over the tables as they are now, however much later they are read. */
  Result.Rows rowsOf(Plan plan) {
    Map<Scan, List<Split>> splits = new HashMap<>();
    plan.scans().forEach(scan -> splits.put(scan, splitsOf(scan)));
    return consumer ->
        services.engine().query(plan, splits::get, invocation.evaluation, cancellation(), consumer);
  }

  private List<Split> splitsOf(Scan scan) {
    return SystemTables.find(scan.tableId())
        .map(table -> table.scan(services.warehouse(), transaction().current(), scan.fieldIds()))
        .orElseGet(() -> transaction().scan(scan.tableId(), scan.fieldIds()));
  }

  /** Hands every row of the plan to the consumer, and returns how many there were. */
  long run(Plan plan, Consumer<Batch> consumer) {
    LongAdder count = new LongAdder();
    rowsOf(plan)
        .read(
            batch -> {
              count.add(
                  batch.weights() == null
                      ? batch.size()
                      : Arrays.stream(batch.weights(), 0, batch.size()).sum());
              consumer.accept(batch);
            });
    return count.sum();
  }
}
