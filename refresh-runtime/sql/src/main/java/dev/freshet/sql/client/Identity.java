package dev.freshet.sql.client;

import dev.freshet.storage.Transaction;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Optional;

/**
 * Who a session is. The names are those of SET SESSION AUTHORIZATION and SET ROLE, whose right to
 * be used is checked anew for every statement.
 */
public final class Identity {
  private final long loginId;
  private final Optional<String> sessionUser;
  private final Optional<String> role;

  Identity(long loginId, Optional<String> sessionUser, Optional<String> role) {
    this.loginId = loginId;
    this.sessionUser = sessionUser;
    this.role = role;
  }

  /** The rights of current_user, by which statements run. */
  public Rights rightsAt(WarehouseVersion version) {
    return current(Rights.at(version, loginId));
  }

  public Rights rightsWithin(Transaction transaction, WarehouseVersion latest) {
    return current(Rights.within(transaction, latest, loginId));
  }

  /** The rights of session_user, by the same catalog as any others. */
  public Rights ofSessionUser(Rights any) {
    Rights login = any.roleId() == loginId ? any : any.of(loginId);
    if (sessionUser.isEmpty()) {
      return login;
    }
    login.requireAdministrator("set the session authorization");
    return login.of(login.roles().existing(sessionUser.get()).id());
  }

  private Rights current(Rights login) {
    Rights session = ofSessionUser(login);
    if (role.isEmpty()) {
      return session;
    }
    Role assumed = session.roles().existing(role.get());
    session.requireMemberOf(assumed);
    return session.of(assumed.id());
  }
}
