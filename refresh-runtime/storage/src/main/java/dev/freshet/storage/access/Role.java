package dev.freshet.storage.access;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** A user, or a group of users. */
public final class Role {
  /** Stands for every role in a grant. */
  public static final long PUBLIC = 0;

  /** The built-in administrator, whose password the server is started with. */
  public static final long ADMIN = 10;

  public static final String ADMIN_NAME = "admin";

  /** What a role is, apart from what it was granted. The names are stored. */
  public enum Trait {
    LOGIN,
    ADMINISTRATOR,
    /** A Warehouse resource declares it, so SQL may not change it. */
    DECLARED
  }

  private final long id;
  private final String name;
  private final Set<Trait> traits;
  private final String verifier;
  private final Set<Long> groups;

  Role(long id, String name, Set<Trait> traits, String verifier, Set<Long> groups) {
    this.id = id;
    this.name = name;
    this.traits = Set.copyOf(traits);
    this.verifier = verifier;
    this.groups = Set.copyOf(groups);
  }

  public long id() {
    return id;
  }

  public String name() {
    return name;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** What checks its password. The password itself is never kept. */
  public Optional<String> verifier() {
    return Optional.ofNullable(verifier);
  }

  /** The roles that it is a direct member of. */
  public Set<Long> groups() {
    return groups;
  }

  public Role withName(String newName) {
    return new Role(id, newName, traits, verifier, groups);
  }

  public Role with(Trait trait) {
    Set<Trait> more = new HashSet<>(traits);
    more.add(trait);
    return new Role(id, name, more, verifier, groups);
  }

  public Role without(Trait trait) {
    Set<Trait> fewer = new HashSet<>(traits);
    fewer.remove(trait);
    return new Role(id, name, fewer, verifier, groups);
  }

  /** Null leaves it without a password. */
  public Role withVerifier(String newVerifier) {
    return new Role(id, name, traits, newVerifier, groups);
  }

  public Role withGroups(Set<Long> newGroups) {
    return new Role(id, name, traits, verifier, newGroups);
  }

  public Role leaving(long group) {
    Set<Long> fewer = new HashSet<>(groups);
    fewer.remove(group);
    return withGroups(fewer);
  }
}
