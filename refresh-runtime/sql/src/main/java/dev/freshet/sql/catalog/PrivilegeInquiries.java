package dev.freshet.sql.catalog;

import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.table.Schemas;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.catalog.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * has_table_privilege and its like: an optional role, an object, and privileges, of which any do.
 */
final class PrivilegeInquiries {
  private PrivilegeInquiries() {}

  static Boolean ofTable(Inquiry call) {
    return ofTable(call, call.count() - 2);
  }

  /** A privilege on a table covers all of its columns. */
  static Boolean ofColumn(Inquiry call) {
    return ofTable(call, call.count() - 3);
  }

  private static Boolean ofTable(Inquiry call, int position) {
    Rights rights = rightsOf(call, position);
    String text = call.text(position);
    // What cannot be seen cannot be used either, and the caller knows the name.
    Optional<Table> table =
        call.catalog.version.tables().stream()
            .filter(each -> isMeant(call, text, each))
            .findFirst();
    if (table.isEmpty() || call.names().find("regclass", text).isPresent()) {
      return call.relation(position)
          .map(
              relation ->
                  anyOf(
                      call,
                      Privilege.OF_TABLES,
                      privilege ->
                          relation
                              .table
                              .map(stored -> rights.has(stored, privilege))
                              .orElse(privilege == Privilege.SELECT)))
          .orElse(null);
    }
    return anyOf(call, Privilege.OF_TABLES, privilege -> rights.has(table.get(), privilege));
  }

  private static boolean isMeant(Inquiry call, String text, Table table) {
    if (ObjectNames.isOid(text)) {
      return false;
    }
    Name name = Parser.parseName(text);
    return table.name().name().equals(name.text())
        && name.schema()
            .map(List::of)
            .orElse(call.catalog.searchPath)
            .contains(table.name().schema());
  }

  static Boolean ofSchema(Inquiry call) {
    int position = call.count() - 2;
    String text = call.text(position);
    Optional<String> schema =
        ObjectNames.isOid(text) ? call.catalog.schema(call.whole(position)) : Optional.of(text);
    if (schema.isPresent() && !Schemas.exists(call.catalog.version, schema.get())) {
      throw ObjectNames.missing(SqlState.UNKNOWN_SCHEMA, "schema", text);
    }
    return schema
        .map(
            name ->
                anyOf(
                    call,
                    Privilege.OF_SCHEMAS,
                    privilege -> rightsOf(call, position).hasOnSchema(name, privilege)))
        .orElse(null);
  }

  static Boolean ofDatabase(Inquiry call) {
    return anyOf(call, Privilege.OF_DATABASE, rightsOf(call, call.count() - 2)::hasOnDatabase);
  }

  static Boolean ofRole(Inquiry call) {
    int position = call.count() - 2;
    return rightsOf(call, position).actsAs(roleAt(call, position));
  }

  /** The role is the caller, unless it is named before the object. */
  private static Rights rightsOf(Inquiry call, int objectPosition) {
    return objectPosition == 0 ? call.catalog.rights : call.catalog.rights.of(roleAt(call, 0));
  }

  private static long roleAt(Inquiry call, int position) {
    return ObjectNames.isOid(call.text(position))
        ? call.whole(position)
        : call.catalog.rights.roles().existing(call.text(position)).id();
  }

  /** No one has those of PostgreSQL's privileges that Freshet lacks. */
  private static boolean anyOf(
      Inquiry call, Set<Privilege> applicable, Predicate<Privilege> isHeld) {
    return Arrays.stream(call.text(call.count() - 1).split(","))
        .filter(name -> !name.strip().matches("(?i)references|trigger|temp|temporary"))
        .flatMap(name -> Privilege.parse(name, applicable).stream())
        .anyMatch(isHeld);
  }
}
