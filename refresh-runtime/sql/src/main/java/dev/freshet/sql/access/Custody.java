package dev.freshet.sql.access;

import dev.freshet.refresh.Definition;
import dev.freshet.refresh.SourceRights;
import dev.freshet.sql.parser.statement.Alteration;
import dev.freshet.sql.table.Schemas;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Optional;

/**
 * The rules for the tables that a statement made, moved or dropped. They are applied to its
 * outcome, so they hold for every kind of statement, and for all that a CASCADE reaches.
 */
public final class Custody {
  private Custody() {}

  /** The version and the rights are those from before the statement. */
  public static void settle(WarehouseVersion before, Rights rights, Transaction transaction) {
    WarehouseVersion after = transaction.current();
    if (after == before) {
      return;
    }
    for (Table table : before.tables()) {
      if (after.table(table.id()).isEmpty()) {
        rights.requireOwner(table);
      }
    }
    for (Table table : after.tables()) {
      String schema = table.name().schema();
      Optional<Table> old = before.table(table.id());
      if (!old.map(Table::name).equals(Optional.of(table.name()))
          && Schemas.exists(before, schema)) {
        rights.requireOnSchema(schema, Privilege.CREATE);
      }
      if (old.isEmpty() && !DeclaredAccess.isDeclared(table)) {
        Acls.set(transaction, table, Acls.forNewTable(after, rights.roleId(), schema));
      }
    }
  }

  /**
   * Altering a dynamic table takes what creating it took. Its owner may also stop it or give it a
   * new query when it can no longer read the old one's sources.
   */
  public static void requireToAlter(
      WarehouseVersion version, Rights rights, Table table, Alteration.Action action) {
    if (!Definition.isDynamic(table) || action == Alteration.Action.SET_SCHEMA) {
      rights.requireOwner(table);
      return;
    }
    rights.requireOnSchema(table.name().schema(), Privilege.CREATE);
    boolean leavesSources =
        action == Alteration.Action.REDEFINE || action == Alteration.Action.SUSPEND;
    if (!leavesSources || !rights.actsAs(Acls.of(table).owner())) {
      SourceRights.require(version, rights, table);
    }
  }
}
