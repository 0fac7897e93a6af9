package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.Definition;
import dev.freshet.sql.logical.PhysicalTables;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The dropping of something, with all the tables that are computed from it. */
public final class Removal {
  private final Transaction transaction;
  private final String subject;
  private final List<Table> tables = new ArrayList<>();
  private final int namedCount;

  public Removal(Transaction transaction, List<Table> named) {
    this(transaction, names(named), named, List.of());
  }

  private Removal(Transaction transaction, String subject, List<Table> named, List<Table> users) {
    this.transaction = transaction;
    this.subject = subject;
    Set<Long> seen = new HashSet<>();
    WarehouseVersion version = transaction.current();
    // The physical tables of a logical one go together.
    Consumer<Table> add =
        table ->
            PhysicalTables.headOf(version, table)
                .map(head -> PhysicalTables.allOf(version, head))
                .orElse(List.of(table))
                .stream()
                .filter(part -> seen.add(part.id()))
                .forEach(tables::add);
    named.forEach(add);
    namedCount = tables.size();
    users.forEach(add);
    for (int i = 0; i < tables.size(); i++) {
      Table source = tables.get(i);
      (source.isView() ? Views.usersOf(version, source) : version.dependantsOf(source.id()))
          .forEach(add);
    }
  }

  /** For a subject such as a column or a schema, which the caller drops itself. */
  public static Removal ofDependants(Transaction transaction, String subject, List<Table> users) {
    return new Removal(transaction, subject, List.of(), users);
  }

  /** The tables that would go without having been named. */
  public List<Table> dependants() {
    return Collections.unmodifiableList(tables.subList(namedCount, tables.size()));
  }

  /** The alternative tells how to drop the dependants too. */
  public void requireNoDependants(String alternative) {
    if (!dependants().isEmpty()) {
      throw new FreshetException(
          SqlState.DEPENDANTS_EXIST,
          String.format(
              "cannot drop %s because other tables depend on it: %s; drop them first, or %s",
              subject, names(dependants()), alternative));
    }
  }

  /** As a statement drops: never a resource's table, and dependants only with CASCADE. */
  public void dropUnmanaged(boolean cascades, Consumer<String> notices) {
    if (!cascades) {
      requireNoDependants("use DROP ... CASCADE");
    }
    tables.forEach(table -> Ownership.requireUnmanaged(transaction.current(), table));
    for (Table table : dependants()) {
      String kind =
          Definition.isDynamic(table) ? "dynamic table " : table.isView() ? "view " : "table ";
      notices.accept("drop cascades to " + kind + table.name());
    }
    drop();
  }

  public void drop() {
    tables.forEach(table -> transaction.dropTable(table.id()));
  }

  public static String names(List<Table> tables) {
    return tables.stream()
        .map(table -> "\"" + table.name() + "\"")
        .distinct()
        .collect(Collectors.joining(", "));
  }
}
