package dev.freshet.storage.access;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * All the roles of one version. They are one property, so two changes to them never both commit.
 */
public final class Roles {
  private static final String PROPERTY = "roles";
  private static final long FIRST_ID = 100;
  private static final int MAX_NAME_BYTES = 63;
  private static final Role ADMIN =
      new Role(
          Role.ADMIN,
          Role.ADMIN_NAME,
          Set.of(Role.Trait.LOGIN, Role.Trait.ADMINISTRATOR),
          null,
          Set.of());
  private static final Roles INITIAL =
      new Roles(FIRST_ID, new TreeMap<>(Map.of(Role.ADMIN, ADMIN)));

  /** Every statement reads the roles, and they seldom change. */
  private static volatile Map.Entry<String, Roles> lastParsed = Map.entry("", INITIAL);

  private final long nextId;
  private final SortedMap<Long, Role> byId;

  private Roles(long nextId, SortedMap<Long, Role> byId) {
    this.nextId = nextId;
    this.byId = byId;
  }

  public static Roles of(WarehouseVersion version) {
    String text = textIn(version);
    if (text.isEmpty()) {
      return INITIAL;
    }
    Map.Entry<String, Roles> known = lastParsed;
    if (!known.getKey().equals(text)) {
      known =
          Map.entry(
              text,
              Json.read(Path.of(PROPERTY), text.getBytes(StandardCharsets.UTF_8), Roles::parse));
      lastParsed = known;
    }
    return known.getValue();
  }

  static String textIn(WarehouseVersion version) {
    return version.properties().getOrDefault(PROPERTY, "");
  }

  private static Roles parse(JsonNode json) {
    SortedMap<Long, Role> byId = new TreeMap<>(INITIAL.byId);
    for (JsonNode role : json.path("roles")) {
      long id = Json.number(role, "id");
      byId.put(
          id,
          new Role(
              id,
              Json.text(role, "name"),
              Set.copyOf(
                  Json.list(role.path("traits"), trait -> Role.Trait.valueOf(trait.asText()))),
              role.path("verifier").textValue(),
              Set.copyOf(Json.list(role.path("groups"), JsonNode::asLong))));
    }
    return new Roles(Json.number(json, "nextId"), byId);
  }

  /** Makes these the warehouse's roles. The same ones change nothing. */
  public void store(Transaction transaction) {
    byte[] json =
        Json.object(
            out -> {
              out.writeNumberField("nextId", nextId);
              out.writeArrayFieldStart("roles");
              for (Role role : byId.tailMap(FIRST_ID).values()) {
                write(role, out);
              }
              out.writeEndArray();
            });
    transaction.setWarehouseProperty(
        PROPERTY, nextId == FIRST_ID ? null : new String(json, StandardCharsets.UTF_8));
  }

  private static void write(Role role, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeNumberField("id", role.id());
    out.writeStringField("name", role.name());
    out.writeStringField("verifier", role.verifier().orElse(null));
    out.writeArrayFieldStart("traits");
    for (Role.Trait trait : Role.Trait.values()) {
      if (role.has(trait)) {
        out.writeString(trait.name());
      }
    }
    out.writeEndArray();
    out.writeFieldName("groups");
    long[] groups = role.groups().stream().mapToLong(Long::longValue).sorted().toArray();
    out.writeArray(groups, 0, groups.length);
    out.writeEndObject();
  }

  public Collection<Role> all() {
    return Collections.unmodifiableCollection(byId.values());
  }

  public Optional<Role> find(long id) {
    return Optional.ofNullable(byId.get(id));
  }

  public Optional<Role> find(String name) {
    return all().stream().filter(role -> role.name().equals(name)).findAny();
  }

  public Role existing(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.UNDEFINED_OBJECT, "role \"" + name + "\" does not exist"));
  }

  /** The id of a role, or of {@code public}. */
  public long granteeId(String name) {
    return "public".equals(name) ? Role.PUBLIC : existing(name).id();
  }

  /** As PostgreSQL shows it, also for a role that is gone. */
  public String nameOf(long id) {
    return find(id).map(Role::name).orElse("unknown (OID=" + id + ")");
  }

  /** The role, and all that it is a member of at any distance; none if it is gone. */
  public Set<Long> reachedFrom(long id) {
    Set<Long> reached = new HashSet<>();
    Deque<Long> unvisited = new ArrayDeque<>(List.of(id));
    while (!unvisited.isEmpty()) {
      find(unvisited.pop())
          .filter(role -> reached.add(role.id()))
          .ifPresent(role -> unvisited.addAll(role.groups()));
    }
    return reached;
  }

  /** With a new role, which has no traits. */
  public Roles adding(String name) {
    return new Roles(nextId + 1, byId).with(new Role(nextId, name, Set.of(), null, Set.of()));
  }

  /** With a changed role. Refuses a name that it cannot have, and a cycle of memberships. */
  public Roles with(Role role) {
    requireNotBuiltIn(role);
    checkName(role);
    for (long group : role.groups()) {
      if (reachedFrom(group).contains(role.id())) {
        throw new FreshetException(
            SqlState.INVALID_GRANT,
            "role \"" + nameOf(group) + "\" is a member of role \"" + role.name() + "\"");
      }
    }
    SortedMap<Long, Role> changed = new TreeMap<>(byId);
    changed.put(role.id(), role);
    return new Roles(nextId, changed);
  }

  public Roles without(Role dropped) {
    requireNotBuiltIn(dropped);
    SortedMap<Long, Role> changed = new TreeMap<>(byId);
    changed.remove(dropped.id());
    changed.replaceAll((id, role) -> role.leaving(dropped.id()));
    return new Roles(nextId, changed);
  }

  private void checkName(Role role) {
    String name = role.name();
    if (name.isEmpty() || name.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "a role's name must have from 1 to " + MAX_NAME_BYTES + " bytes");
    }
    if (name.startsWith("pg_") || Set.of("public", "none").contains(name)) {
      throw new FreshetException(SqlState.RESERVED_NAME, "role name \"" + name + "\" is reserved");
    }
    if (find(name).filter(holder -> holder.id() != role.id()).isPresent()) {
      throw new FreshetException(SqlState.DUPLICATE_OBJECT, "role \"" + name + "\" already exists");
    }
  }

  private static void requireNotBuiltIn(Role role) {
    if (role.id() == Role.ADMIN) {
      throw new FreshetException(
          SqlState.RESERVED_NAME,
          "role \"admin\" is built in and cannot be changed; its password is the one that the server was started with");
    }
  }
}
