package dev.freshet.sql.logical;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.LogicalRecords;
import dev.freshet.refresh.PlannedQuery;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.sql.table.Schemas;
import dev.freshet.sql.table.WarehouseZone;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Defines logical tables and queues work for them, within the caller's transaction. */
public final class LogicalTables {
  private LogicalTables() {}

  /**
   * Gives a resource's table this spec. It adopts a logical table that has the name and that no
   * resource manages. A spec that is there already leaves the transaction with nothing to commit.
   */
  public static void apply(
      Warehouse warehouse,
      Transaction transaction,
      String resource,
      TableName name,
      String specJson,
      Instant now) {
    LogicalSpec spec = new LogicalSpec(specJson);
    spec.complete(WarehouseZone.of(transaction.current()));
    Schemas.create(transaction, name.schema());
    Table head = claim(transaction, resource, name).orElse(null);
    LogicalSpec old = head == null ? new LogicalSpec("{}") : LogicalSpec.of(head);
    if (head != null && old.json.equals(spec.json)) {
      Ownership.assign(transaction, head, resource);
      return;
    }
    Ledger ledger = head == null ? new Ledger() : Ledger.of(head);
    long latestDay = spec.calendar().latestDue(now).toEpochDay();
    ledger.startDay =
        spec.startDate()
            .map(LocalDate::toEpochDay)
            .orElse(head == null ? latestDay : ledger.startDay);
    boolean isNewQuery = !spec.computesAs(old) || isNew("rebuild", spec, old);
    if (isNewQuery || !spec.key().equals(old.key()) || !spec.groups().equals(old.groups())) {
      WarehouseVersion version = transaction.current();
      PlannedQuery query =
          new DatedQuery(warehouse, version, spec, Rights.at(version, Role.ADMIN), now)
              .plan(latestDay);
      List<Column> columns = new ArrayList<>();
      query.columns().forEach(column -> columns.add(column.withFieldId(0)));
      if (head == null) {
        head = PhysicalTables.create(transaction, name, columns, spec);
      } else {
        PhysicalTables.reshape(warehouse, transaction, head, columns, spec);
      }
      LogicalRecords.storePlan(transaction, head.id(), query);
    }
    if (isNewQuery) {
      ledger.generation++;
      // A past snapshot is what it is, whatever the query has become.
      ledger.versions.replaceAll(
          (day, version) -> spec.isDimension() && day < latestDay ? version : Ledger.STALE);
    }
    ledger.rerun |= isNewQuery || isNew("refresh", spec, old);
    ledger.clearFailure();
    queueBackfillsOf(spec, old, ledger, now);
    ledger.store(transaction, head.id());
    transaction.setProperty(head.id(), LogicalRecords.DEFINITION, spec.json.toString());
    Ownership.assign(transaction, head, resource);
  }

  /** Queues a range of dates, in place of any backfill before it. */
  public static void backfill(
      Transaction transaction, Table head, LocalDate first, LocalDate last, Instant now) {
    Ledger ledger = Ledger.of(head);
    queue(LogicalSpec.of(head), ledger, first, last, now);
    ledger.store(transaction, head.id());
  }

  /** The dates that are done stay so. */
  public static void cancelBackfill(Transaction transaction, Table head) {
    Ledger ledger = Ledger.of(head);
    if (ledger.backfill == null || !ledger.backfill.hasWork()) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE, "\"" + head.name() + "\" has no backfill under way");
    }
    ledger.backfill.cancelled = true;
    ledger.store(transaction, head.id());
  }

  public static void suspend(Transaction transaction, Table head) {
    String suspended = LogicalSpec.of(head).json.put("suspend", true).toString();
    transaction.setProperty(head.id(), LogicalRecords.DEFINITION, suspended);
  }

  private static boolean isNew(String token, LogicalSpec spec, LogicalSpec old) {
    return spec.text(token).isPresent() && !spec.text(token).equals(old.text(token));
  }

  private static void queueBackfillsOf(
      LogicalSpec spec, LogicalSpec old, Ledger ledger, Instant now) {
    if (isNew("rebuild", spec, old) && !spec.isDimension() && !ledger.versions.isEmpty()) {
      ledger.backfill = backfillOf(ledger.versions.firstKey(), ledger.versions.lastKey());
    }
    if (spec.json.path("backfill").equals(old.json.path("backfill"))) {
      return;
    }
    if (spec.json.has("backfill")) {
      try {
        queue(
            spec,
            ledger,
            spec.date("backfill", "from").orElseThrow(),
            spec.date("backfill", "to").orElseThrow(),
            now);
      } catch (FreshetException e) {
        throw e.in("spec");
      }
      ledger.backfill.fromSpec = true;
    } else if (ledger.backfill != null && ledger.backfill.fromSpec && ledger.backfill.hasWork()) {
      ledger.backfill.cancelled = true;
    }
  }

  private static void queue(
      LogicalSpec spec, Ledger ledger, LocalDate first, LocalDate last, Instant now) {
    LogicalSpec.requireRecent(first, "backfill");
    if (first.isAfter(last)) {
      throw LogicalSpec.invalid("backfill", "its first date must not be after its last");
    }
    if (last.isAfter(spec.calendar().latestEnded(now))) {
      throw LogicalSpec.invalid("backfill", last + " is not over yet");
    }
    if (spec.isDimension()) {
      throw LogicalSpec.invalid(
          "backfill", "a Dimension has none, as today's rows are not the snapshot of a past date");
    }
    ledger.backfill = backfillOf(first.toEpochDay(), last.toEpochDay());
  }

  private static Ledger.Backfill backfillOf(long firstDay, long lastDay) {
    Ledger.Backfill backfill = new Ledger.Backfill();
    backfill.firstDay = firstDay;
    backfill.lastDay = lastDay;
    backfill.nextDay = lastDay;
    return backfill;
  }

  /** The head of the table that is to be the resource's, under the given name, if there is one. */
  private static Optional<Table> claim(Transaction transaction, String resource, TableName name) {
    WarehouseVersion version = transaction.current();
    Optional<Table> managed = Ownership.tableOf(version, resource);
    Optional<Table> named = version.table(name);
    if (named.isEmpty()) {
      if (managed.filter(head -> !LogicalSpec.of(head).groups().isEmpty()).isPresent()) {
        throw LogicalSpec.invalid("spec.tableName", "with materialization, it cannot change");
      }
      return managed.map(head -> transaction.renameTable(head.id(), name));
    }
    Optional<Table> head =
        PhysicalTables.headOf(version, named.get())
            .filter(found -> PhysicalTables.logicalName(version, found).equals(name));
    Optional<String> manager = Ownership.resourceOf(version, named.get());
    if (head.isEmpty() || !manager.equals(managed.map(any -> resource))) {
      throw Ownership.nameTaken(name, manager);
    }
    return head;
  }
}
