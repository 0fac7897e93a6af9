package dev.freshet.refresh.foreign;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.engine.run.Dimension;
import dev.freshet.refresh.foreign.jdbc.JdbcDimension;
import dev.freshet.refresh.foreign.jdbc.JdbcSource;
import dev.freshet.refresh.foreign.jdbc.ScanSession;
import dev.freshet.refresh.foreign.source.Address;
import dev.freshet.refresh.foreign.source.Condition;
import dev.freshet.refresh.foreign.source.Connectors;
import dev.freshet.refresh.foreign.source.ForeignSource;
import dev.freshet.refresh.foreign.source.Request;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The foreign tables of one query, or of one pass over a chain. It sees each table at one moment,
 * and all those of one database at the same moment. It connects only when it must.
 */
public final class ForeignReader implements AutoCloseable {
  private final ForeignAccess access;
  private final WarehouseVersion version;
  private final Cancellation cancellation;
  private final Map<Long, ForeignSource> sources = new ConcurrentHashMap<>();
  private final Map<Long, String> snapshots = new ConcurrentHashMap<>();
  private final Map<String, ScanSession> sessions = new ConcurrentHashMap<>();
  private final Moment moment;

  /** Which snapshot of a table is read. */
  enum Moment {
    LATEST,
    AS_LAST_SEEN
  }

  ForeignReader(
      ForeignAccess access, WarehouseVersion version, Cancellation cancellation, Moment moment) {
    this.access = access;
    this.version = version;
    this.cancellation = cancellation;
    this.moment = moment;
  }

  /** Whether the table can still tell what has changed since a snapshot. */
  public boolean hasChangesSince(String snapshot, Table table) {
    String now = snapshotOf(table);
    return now.equals(snapshot)
        || snapshot != null && ask(table, source -> source.hasChanges(snapshot, now));
  }

  /** Only PostgreSQL is asked by key. Any other table is read whole. */
  public Dimension open(Table table, Lookup lookup, ZoneId zone) {
    ForeignServer server = serverOf(table);
    if (server.wrapper() == Wrapper.JDBC && server.url().isPostgres()) {
      return new JdbcDimension(
          "lookup in " + subjectOf(table),
          access.addressOf(server, table),
          namesIn(table, lookup.dimension()),
          lookup,
          access.loginTo(server),
          cancellation);
    }
    return new WholeDimension(
        rows(table, requestFor(table, lookup.dimension(), zone, Optional.empty())));
  }

  static Request requestFor(Table table, Scan scan, ZoneId zone, Optional<Condition> condition) {
    return new Request(namesIn(table, scan), scan.types(), zone, condition);
  }

  private static List<String> namesIn(Table table, Scan scan) {
    return scan.fieldIds().stream()
        .map(id -> table.schema().names().get(table.schema().indexOf(id)))
        .collect(Collectors.toList());
  }

  List<Split> rows(Table table, Request request) {
    String now = snapshotOf(table);
    return explained(table, ask(table, source -> source.rows(now, request)));
  }

  List<Split> changes(String since, Table table, Request request) {
    String now = snapshotOf(table);
    return now.equals(since)
        ? List.of()
        : explained(table, ask(table, source -> source.changes(since, now, request)));
  }

  String snapshotOf(Table table) {
    if (moment == Moment.LATEST || ForeignTable.isLive(table)) {
      return snapshots.computeIfAbsent(table.id(), id -> ask(table, ForeignSource::latestSnapshot));
    }
    Sighting seen = Sighting.of(table);
    if (seen.error().isPresent()) {
      throw new FreshetException(SqlState.IO_ERROR, seen.error().get());
    }
    return seen.snapshot().orElseThrow(ForeignSource::movedOn);
  }

  private <T> T ask(Table table, Function<ForeignSource, T> question) {
    try {
      return question.apply(sources.computeIfAbsent(table.id(), id -> openSource(table)));
    } catch (RuntimeException e) {
      throw explain(table, e);
    }
  }

  private ForeignSource openSource(Table table) {
    ForeignServer server = serverOf(table);
    Address address = access.addressOf(server, table);
    if (server.wrapper() != Wrapper.JDBC) {
      return Connectors.open(server.wrapper().toString(), address);
    }
    return new JdbcSource(
        sessions.computeIfAbsent(
            server.name(), name -> new ScanSession(access.loginTo(server), cancellation)),
        address);
  }

  private ForeignServer serverOf(Table table) {
    String name = ForeignTable.of(table).serverName();
    return ForeignServer.find(version, name).orElseThrow(() -> ForeignServer.missing(name));
  }

  private static String subjectOf(Table table) {
    return String.format(
        "foreign table \"%s\" on server \"%s\"", table.name(), ForeignTable.of(table).serverName());
  }

  /** Libraries report what is wrong with a source by all kinds of exceptions. */
  private FreshetException explain(Table table, RuntimeException thrown) {
    cancellation.check();
    FreshetException error =
        thrown instanceof FreshetException
            ? (FreshetException) thrown
            : new FreshetException(
                SqlState.IO_ERROR,
                Objects.requireNonNullElse(thrown.getMessage(), thrown.toString()),
                thrown);
    return error.in(subjectOf(table));
  }

  private List<Split> explained(Table table, List<Split> splits) {
    return splits.stream().map(split -> explainedSplit(table, split)).collect(Collectors.toList());
  }

  /** What the consumer throws is no fault of the table's, and passes as it is. */
  private Split explainedSplit(Table table, Split split) {
    return Split.reading(
        split.estimatedRows(),
        consumer -> {
          AtomicReference<RuntimeException> ofConsumer = new AtomicReference<>();
          try {
            split.read(
                batch -> {
                  try {
                    consumer.accept(batch);
                  } catch (RuntimeException e) {
                    ofConsumer.set(e);
                    throw e;
                  }
                });
          } catch (RuntimeException e) {
            throw ofConsumer.get() == null ? explain(table, e) : ofConsumer.get();
          }
        });
  }

  @Override
  public void close() {
    sessions.values().forEach(ScanSession::close);
  }
}
