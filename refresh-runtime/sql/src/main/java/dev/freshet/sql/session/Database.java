package dev.freshet.sql.session;

import dev.freshet.data.value.TimeZones;
import dev.freshet.refresh.Refresher;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.statement.Services;
import dev.freshet.sql.table.WarehouseZone;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.access.Roles;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** SQL on one warehouse. A process has one, which any number of threads may share. */
public final class Database {
  public static final String NAME = "freshet";

  private final Services services;
  private final Retries retries = new Retries();

  public Database(Warehouse warehouse, Path scratch) {
    services = new Services(warehouse, scratch);
  }

  /** For the built-in administrator. */
  public Session openSession(FileAccess files) {
    return openSession(files, roles().existing(Role.ADMIN_NAME));
  }

  /** For a user who has logged in. Only an administrator gets to use the files. */
  public Session openSession(FileAccess files, Role user) {
    Rights.at(services.warehouse().latest(), user.id()).requireOnDatabase(Privilege.CONNECT);
    return new Session(services, retries, files, user);
  }

  public Roles roles() {
    return Roles.of(services.warehouse().latest());
  }

  /** Shares its engine's threads and memory with the sessions. */
  public Refresher refresher() {
    return services.refresher();
  }

  /** Sets the warehouse's time zone, for new sessions and for queries that resources define. */
  public void setTimeZone(String name) {
    TimeZones.parse(name);
    commit(transaction -> WarehouseZone.set(transaction, name));
  }

  /** Runs work in a transaction of its own, and again if that meets a conflict. */
  public void commit(Consumer<Transaction> work) {
    Supplier<WarehouseVersion> attempt =
        () -> {
          try (Transaction transaction = services.warehouse().begin()) {
            work.accept(transaction);
            return transaction.commit();
          }
        };
    retries.run(attempt, attempt);
  }
}
