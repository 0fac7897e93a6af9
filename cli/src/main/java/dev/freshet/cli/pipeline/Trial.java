package dev.freshet.cli.pipeline;

import dev.freshet.crds.DynamicTableSpec;
import dev.freshet.crds.FreshetResource;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.operator.apply.SpecBatch;
import dev.freshet.operator.catalog.Call;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.refresh.TableStatus;
import dev.freshet.sql.client.Client;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.parser.statement.ChangeNode;
import dev.freshet.sql.parser.statement.CopyNode;
import dev.freshet.sql.parser.statement.CursorNode;
import dev.freshet.sql.parser.statement.ExplainNode;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.parser.statement.RefreshNode;
import dev.freshet.sql.parser.statement.TruncateNode;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.sql.session.Database;
import dev.freshet.sql.session.Session;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A throwaway warehouse, empty or a copy of a real one, to which definitions are applied. */
final class Trial implements AutoCloseable, SpecBatch.Target {
  /** They define nothing, and may read or write much. */
  private static final List<Class<?>> SKIPPED =
      List.of(
          ChangeNode.class,
          CopyNode.class,
          TruncateNode.class,
          QueryNode.class,
          RefreshNode.class,
          CursorNode.class,
          ExplainNode.class);

  private final Warehouse warehouse;
  private final WarehouseVersion before;
  private final Database database;
  private final Client client;
  private Session session;

  Trial(Path folder, Optional<Path> original, Client client) {
    this.client = client;
    Path scratch = folder.resolve("scratch");
    Path copy = folder.resolve("warehouse");
    original.ifPresent(
        from -> {
          Warehouse.open(from, scratch).close();
          WarehouseCopy.make(from, copy);
        });
    warehouse = Warehouse.openOrCreate(copy, scratch);
    before = warehouse.latest();
    database = new Database(warehouse, scratch);
    session = database.openSession(FileAccess.none());
  }

  void setTimeZone(String zone) {
    database.setTimeZone(zone);
  }

  /** Applies a Warehouse's users, without passwords, its schemas and its foreign servers. */
  Optional<FreshetException> declare(dev.freshet.crds.Warehouse resource) {
    try {
      ResourceCalls.run(session, Call.applyingAccess(resource, any -> Optional.empty()), client);
      return Optional.empty();
    } catch (FreshetException e) {
      return Optional.of(e);
    }
  }

  /** Lets go of the tables of all other resources, as their deletion would, and names those. */
  Set<String> releaseAllBut(Set<String> references) {
    Set<String> others = new TreeSet<>();
    before.tables().forEach(table -> Ownership.resourceOf(before, table).ifPresent(others::add));
    others.removeAll(references);
    others.forEach(
        reference ->
            ResourceCalls.run(session, Call.release(reference, DynamicTableSpec.RETAIN), client));
    return others;
  }

  /** Gives each refusal under the text that goes before its message. */
  Map<String, SqlFailure> apply(Map<Path, Script> scripts, List<ResourceDocument<?>> documents) {
    StatementKeys keys = new StatementKeys();
    Map<Path, List<String>> keysByFile = new LinkedHashMap<>();
    scripts.forEach((file, script) -> keysByFile.put(file, keys.of(script)));
    List<ResourceDocument<?>> remaining = new ArrayList<>(documents);
    Map<String, SqlFailure> refusals = new LinkedHashMap<>();
    long version;
    do {
      version = warehouse.latest().number();
      refusals.clear();
      scripts.forEach(
          (file, script) ->
              define(script, keysByFile.get(file))
                  .ifPresent(failure -> refusals.put(file + ": ", failure)));
      Map<FreshetResource<?, ?>, SqlFailure> refused = applyAll(remaining);
      remaining.removeIf(document -> !refused.containsKey(document.resource()));
      remaining.forEach(
          document ->
              refusals.put(
                  document.placeOf("spec.query") + ": ", refused.get(document.resource())));
    } while (!refusals.isEmpty() && warehouse.latest().number() > version);
    return refusals;
  }

  /** A line for each dynamic table that is new or has a new query. */
  List<String> changes() {
    Map<Long, TableStatus> earlier = TableStatus.allOf(before);
    List<String> lines = new ArrayList<>();
    TableStatus.allOf(warehouse.latest())
        .forEach(
            (id, status) -> {
              if (!earlier.containsKey(id)) {
                lines.add("Would be created: " + status.table().name());
              } else if (earlier.get(id).definition().generation()
                  != status.definition().generation()) {
                lines.add("Would be rebuilt: " + status.table().name());
              }
            });
    return lines;
  }

  @Override
  public void apply(FreshetResource<?, ?> resource) throws SqlFailure {
    try {
      ResourceCalls.apply(session, resource, client);
    } catch (FreshetException e) {
      throw failure(e);
    }
  }

  @Override
  public void inTransaction(SpecBatch.Work work) throws SqlFailure {
    try {
      session.beginGroup();
      work.run();
      session.endGroup();
    } catch (FreshetException e) {
      throw failure(e);
    } finally {
      session.close();
      session = database.openSession(FileAccess.none());
    }
  }

  @Override
  public void close() {
    session.close();
    warehouse.close();
  }

  private Map<FreshetResource<?, ?>, SqlFailure> applyAll(List<ResourceDocument<?>> documents) {
    List<FreshetResource<?, ?>> resources = new ArrayList<>();
    documents.forEach(document -> resources.add(document.resource()));
    try {
      return SpecBatch.apply(resources, this);
    } catch (SqlFailure e) {
      throw new FreshetException(SqlState.IO_ERROR, "the trial failed: " + e.getMessage(), e);
    }
  }

  private Optional<SqlFailure> define(Script script, List<String> keys) {
    try (Session own = database.openSession(FileAccess.none())) {
      script.forEachStatement(
          (index, statement) -> {
            if (SKIPPED.stream().noneMatch(type -> type.isInstance(statement))) {
              own.executeOnce(keys.get(index), statement, client);
            }
          });
      Script.requireNoOpenTransaction(own);
      return Optional.empty();
    } catch (FreshetException e) {
      return Optional.of(failure(e));
    }
  }

  private static SqlFailure failure(FreshetException error) {
    return new SqlFailure(error.state().code(), error.getMessage());
  }
}
