package dev.freshet.sql.catalog;

import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.session.Database;
import dev.freshet.storage.access.Acl;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.access.Roles;
import dev.freshet.storage.catalog.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The rows of the tables that describe roles and grants. None of them holds a password. */
final class AccessRows {
  private final Catalog catalog;
  private final RowList rows;
  private final Roles roles;

  AccessRows(Catalog catalog, RowList rows) {
    this.catalog = catalog;
    this.rows = rows;
    roles = Roles.of(catalog.version);
  }

  /** Any other table is empty. */
  void fill(String table) {
    switch (table) {
      case "pg_roles":
        roles.all().forEach(this::role);
        break;
      case "pg_auth_members":
        roles
            .all()
            .forEach(
                role ->
                    role.groups()
                        .forEach(
                            group -> rows.add().set("roleid", group).set("member", role.id())));
        break;
      case "pg_database":
        rows.add()
            .set("datname", Database.NAME)
            .set("datacl", items(Acls.ofDatabase(catalog.version), Privilege.OF_DATABASE));
        break;
      case "pg_default_acl":
        for (Role role : roles.all()) {
          defaultAcl(role, "", 0);
          catalog.schemas().forEach((name, oid) -> defaultAcl(role, name, oid));
        }
        break;
      case "table_privileges":
        catalog.relations().forEach(relation -> relation.stored().ifPresent(this::privileges));
        break;
      default:
        break;
    }
  }

  private void role(Role role) {
    boolean isAdministrator = role.has(Role.Trait.ADMINISTRATOR);
    rows.add()
        .set("oid", role.id())
        .set("rolname", role.name())
        .set("rolcanlogin", role.has(Role.Trait.LOGIN));
    rows.set("rolsuper", isAdministrator).set("rolcreaterole", isAdministrator);
  }

  private void defaultAcl(Role role, String schema, long schemaOid) {
    List<String> items =
        items(Acls.ofNewTables(catalog.version, role.id(), schema), Privilege.OF_TABLES);
    if (items != null) {
      rows.add()
          .set("defaclrole", role.id())
          .set("defaclnamespace", schemaOid)
          .set("defaclacl", items);
    }
  }

  private void privileges(Table table) {
    Acl acl = Acls.of(table);
    held(acl, Privilege.OF_TABLES)
        .forEach(
            (grantee, privileges) -> {
              for (Privilege privilege : new TreeSet<>(privileges)) {
                rows.add().set("grantor", roles.nameOf(acl.owner()));
                rows.set("grantee", grantee == Role.PUBLIC ? "PUBLIC" : roles.nameOf(grantee));
                rows.set("table_schema", table.name().schema())
                    .set("table_name", table.name().name());
                rows.set("privilege_type", privilege)
                    .set("is_grantable", grantee == acl.owner() ? "YES" : "NO");
              }
            });
  }

  /** As PostgreSQL's aclitems, such as {@code grafana=r/admin}; null if nothing is granted. */
  List<String> items(Acl acl, Set<Privilege> all) {
    List<String> items = new ArrayList<>();
    held(acl, all)
        .forEach(
            (grantee, privileges) ->
                items.add(
                    nameOf(grantee)
                        + "="
                        + Privilege.letters(privileges)
                        + "/"
                        + nameOf(acl.owner())));
    return items.size() == 1 ? null : items;
  }

  /** The owner comes first. Roles that were dropped are left out. */
  private Map<Long, Set<Privilege>> held(Acl acl, Set<Privilege> all) {
    Map<Long, Set<Privilege>> held = new LinkedHashMap<>(Map.of(acl.owner(), all));
    acl.grants()
        .forEach(
            (grantee, privileges) -> {
              if (grantee == Role.PUBLIC || roles.find(grantee).isPresent()) {
                held.putIfAbsent(grantee, privileges);
              }
            });
    return held;
  }

  private String nameOf(long role) {
    return role == Role.PUBLIC ? "" : Parser.quoteIfNeeded(roles.nameOf(role));
  }
}
