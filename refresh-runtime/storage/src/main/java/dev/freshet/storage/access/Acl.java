package dev.freshet.storage.access;

import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Who owns an object, and what others were granted on it. Roles are named by id, and no id is used
 * twice, so what a dropped role was granted can never pass to a new one.
 */
public final class Acl {
  private final long owner;
  private final SortedMap<Long, Set<Privilege>> grants;

  private Acl(long owner, SortedMap<Long, Set<Privilege>> grants) {
    this.owner = owner;
    this.grants = grants;
  }

  public static Acl ownedBy(long owner) {
    return new Acl(owner, Collections.emptySortedMap());
  }

  /** The inverse of {@link #toString}. */
  static Acl parse(String text) {
    String[] words = text.split("[ =]");
    SortedMap<Long, Set<Privilege>> grants = new TreeMap<>();
    for (int i = 1; i < words.length; i += 2) {
      grants.put(Long.parseLong(words[i]), Privilege.ofLetters(words[i + 1]));
    }
    return new Acl(Long.parseLong(words[0]), grants);
  }

  public long owner() {
    return owner;
  }

  /** By the grantee's id, which may be {@link Role#PUBLIC}. */
  public Map<Long, Set<Privilege>> grants() {
    return Collections.unmodifiableMap(grants);
  }

  public Acl withOwner(long newOwner) {
    return new Acl(newOwner, grants);
  }

  public Acl granting(long grantee, Set<Privilege> privileges) {
    return changing(grantee, held -> held.addAll(privileges));
  }

  public Acl revoking(long grantee, Set<Privilege> privileges) {
    return changing(grantee, held -> held.removeAll(privileges));
  }

  private Acl changing(long grantee, Consumer<Set<Privilege>> edit) {
    Set<Privilege> held = new HashSet<>(grants.getOrDefault(grantee, Set.of()));
    edit.accept(held);
    SortedMap<Long, Set<Privilege>> changed = new TreeMap<>(grants);
    changed.compute(grantee, (same, old) -> held.isEmpty() ? null : Set.copyOf(held));
    return new Acl(owner, changed);
  }

  /** Whether any of the roles owns the object, or was granted the privilege. */
  boolean allows(Set<Long> roles, Privilege privilege) {
    return roles.contains(owner)
        || roles.stream().anyMatch(role -> grants.getOrDefault(role, Set.of()).contains(privilege));
  }

  /** The owner, and then each grant, as in {@code 10 0=r 101=arw}. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder().append(owner);
    grants.forEach(
        (role, held) -> text.append(' ').append(role).append('=').append(Privilege.letters(held)));
    return text.toString();
  }
}
