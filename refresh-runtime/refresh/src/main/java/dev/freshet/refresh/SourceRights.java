package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A refresh reads with its table's owner's rights, and a view in its query with the view's. */
public final class SourceRights {
  /** The ids of the views that a dynamic table's query names, between commas. */
  public static final String NAMED_VIEWS = "dynamic.named-views";

  private SourceRights() {}

  /** Why the table may not be refreshed, if its owner cannot read all that it does. */
  static Optional<FreshetException> denial(WarehouseVersion version, Table table) {
    try {
      require(version, Rights.at(version, Acls.of(table).owner()), table);
      return Optional.empty();
    } catch (FreshetException denied) {
      return Optional.of(denied);
    }
  }

  static boolean wasDenied(Failure failure) {
    return failure.message().startsWith(Rights.DENIED);
  }

  /** Refuses a role that cannot read what the query of a dynamic table names. */
  public static void require(WarehouseVersion version, Rights rights, Table table) {
    Set<Long> named = new TreeSet<>(table.sourceIds());
    named.removeAll(idsIn(table, SourceNames.BEHIND_VIEWS));
    named.addAll(idsIn(table, NAMED_VIEWS));
    require(version, rights, named, new HashSet<>());
  }

  private static void require(
      WarehouseVersion version, Rights rights, Set<Long> tableIds, Set<Long> checkedViews) {
    for (long id : tableIds) {
      Table source =
          version
              .table(id)
              .orElseThrow(
                  () ->
                      new FreshetException(
                          SqlState.UNDEFINED_TABLE, "a view that the query reads is gone"));
      rights.require(source, Privilege.SELECT);
      if (source.isView() && checkedViews.add(id)) {
        require(version, rights.ofOwner(source), source.sourceIds(), checkedViews);
      }
    }
  }

  private static Set<Long> idsIn(Table table, String property) {
    return Arrays.stream(table.properties().getOrDefault(property, "").split(","))
        .filter(id -> !id.isEmpty())
        .map(Long::valueOf)
        .collect(Collectors.toSet());
  }
}
