package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The dropping of some tables, with all that is computed from them. */
public final class Removal {
  private final Transaction transaction;
  private final List<Table> tables = new ArrayList<>();
  private final int namedCount;

  public Removal(Transaction transaction, List<Table> named) {
    this.transaction = transaction;
    Set<Long> seen = new HashSet<>();
    named.stream().filter(table -> seen.add(table.id())).forEach(tables::add);
    namedCount = tables.size();
    WarehouseVersion version = transaction.current();
    for (int i = 0; i < tables.size(); i++) {
      version.dependantsOf(tables.get(i).id()).stream()
          .filter(table -> seen.add(table.id()))
          .forEach(tables::add);
    }
  }

  /** The named tables, and then their dependants. */
  public List<Table> tables() {
    return Collections.unmodifiableList(tables);
  }

  /** The tables that would go without having been named. */
  public List<Table> dependants() {
    return tables().subList(namedCount, tables.size());
  }

  /** The alternative tells how to drop the dependants too. */
  public void requireNoDependants(String alternative) {
    if (!dependants().isEmpty()) {
      throw new FreshetException(
          SqlState.DEPENDANTS_EXIST,
          String.format(
              "cannot drop %s because other tables depend on it: %s; drop them first, or %s",
              names(tables.subList(0, namedCount)), names(dependants()), alternative));
    }
  }

  public void drop() {
    tables.forEach(table -> transaction.dropTable(table.id()));
  }

  private static String names(List<Table> tables) {
    return tables.stream()
        .map(table -> "\"" + table.name() + "\"")
        .collect(Collectors.joining(", "));
  }
}
