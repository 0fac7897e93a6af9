package dev.freshet.server;

import dev.freshet.server.auth.Passwords;
import dev.freshet.server.auth.Tls;
import dev.freshet.sql.access.ScramVerifier;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.session.Database;

/** Who may connect, how, and to what. */
public final class Admission {
  final Database database;
  final FileAccess files;
  final Passwords passwords;
  final Tls tls;

  /** The files are those that an administrator's COPY may name. */
  public Admission(Database database, FileAccess files, ScramVerifier adminPassword, Tls tls) {
    this.database = database;
    this.files = files;
    this.tls = tls;
    passwords = new Passwords(adminPassword, database::roles);
  }
}
