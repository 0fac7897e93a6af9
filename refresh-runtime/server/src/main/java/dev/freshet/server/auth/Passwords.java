package dev.freshet.server.auth;

import dev.freshet.sql.access.ScramVerifier;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.access.Roles;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** Finds what checks the password of a user. */
public final class Passwords {
  private final ScramVerifier ofAdmin;
  private final Supplier<Roles> roles;
  private final String decoySeed = UUID.randomUUID().toString();

  public Passwords(ScramVerifier ofAdmin, Supplier<Roles> roles) {
    this.ofAdmin = ofAdmin;
    this.roles = roles;
  }

  public Optional<Role> role(String user) {
    return roles.get().find(user);
  }

  /** One who cannot log in gets a verifier that nothing passes, and that looks like any other. */
  public ScramVerifier verifierOf(String user, Optional<Role> role) {
    return role.filter(found -> found.has(Role.Trait.LOGIN))
        .flatMap(
            found ->
                found.id() == Role.ADMIN
                    ? Optional.of(ofAdmin)
                    : found.verifier().flatMap(ScramVerifier::parse))
        .orElseGet(() -> ScramVerifier.decoy(decoySeed + user));
  }
}
