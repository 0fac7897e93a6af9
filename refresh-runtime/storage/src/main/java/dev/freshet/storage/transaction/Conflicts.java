package dev.freshet.storage.transaction;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The rules that {@link Transaction} states, for one draft against the newest version. */
final class Conflicts {
  private final Draft draft;
  private final WarehouseVersion latest;

  Conflicts(Draft draft, WarehouseVersion latest) {
    this.draft = draft;
    this.latest = latest;
  }

  void check() {
    checkUnchanged(draft.claimed, Table::version);
    checkUnchanged(draft.rowsRead, Table::rowsVersion);
    checkUnchanged(draft.columnsRead, Table::schema);
    checkUnchanged(draft.sourcesRead, Conflicts::computation);
    for (String key : draft.propertiesRead) {
      if (!Objects.equals(draft.base.properties().get(key), latest.properties().get(key))) {
        throw conflict("\"" + key + "\" was changed");
      }
    }
    draft.changedTables().forEach(this::checkName);
    draft.claimed.forEach(this::checkDependants);
  }

  private void checkUnchanged(Set<Long> tableIds, Function<Table, Object> aspect) {
    for (long id : tableIds) {
      Optional<Table> before = draft.base.table(id);
      Optional<Table> now = latest.table(id);
      if (before.isPresent() && !before.map(aspect).equals(now.map(aspect))) {
        throw conflict(before.get(), now.isPresent() ? "was changed" : "was dropped");
      }
    }
  }

  /** A holder that the draft claims is unchanged, so the draft has already freed its name. */
  private void checkName(Table table) {
    Optional<Table> holder = latest.table(table.name());
    boolean keepsName =
        draft.base.table(table.id()).map(Table::name).equals(Optional.of(table.name()));
    if (!keepsName && holder.isPresent() && !draft.claimed.contains(holder.get().id())) {
      throw conflict(table, "was created");
    }
  }

  private void checkDependants(long id) {
    Optional<Table> before = draft.base.table(id);
    if (before.map(Conflicts::shape).equals(draft.current().table(id).map(Conflicts::shape))) {
      return;
    }
    for (Table dependant : latest.dependantsOf(id)) {
      Optional<Object> known = draft.base.table(dependant.id()).map(Conflicts::computation);
      if (!known.equals(Optional.of(computation(dependant)))) {
        throw conflict(before.orElseThrow(), "was made a source of \"" + dependant.name() + "\"");
      }
    }
  }

  /** Its blobs hold its plan, which says what columns it reads, and what columns it is to have. */
  private static Object computation(Table table) {
    return List.of(table.sourceIds(), table.blobFiles());
  }

  private static Object shape(Table table) {
    return List.of(table.schema(), table.blobFiles());
  }

  private static FreshetException conflict(Table table, String event) {
    return conflict("table \"" + table.name() + "\" " + event);
  }

  private static FreshetException conflict(String event) {
    return new FreshetException(
        SqlState.SERIALIZATION_FAILURE,
        "could not serialize access: " + event + " by a concurrent transaction");
  }
}
