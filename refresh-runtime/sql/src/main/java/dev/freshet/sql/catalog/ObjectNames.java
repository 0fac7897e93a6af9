package dev.freshet.sql.catalog;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.catalog.TableName;
import java.util.Optional;

/** Turns the names of tables, types, schemas and roles into OIDs and back, as regclass does. */
final class ObjectNames {
  private final Catalog catalog;

  ObjectNames(Catalog catalog) {
    this.catalog = catalog;
  }

  static boolean isOid(String text) {
    return text.matches("\\d{1,10}");
  }

  /** The type is one such as {@code regclass}. Digits are an OID already. */
  long oid(String type, String text) {
    return find(type, text)
        .orElseThrow(
            () -> {
              switch (type) {
                case "regclass":
                  return missing(SqlState.UNDEFINED_TABLE, "relation", text);
                case "regnamespace":
                  return missing(SqlState.UNKNOWN_SCHEMA, "schema", text);
                default:
                  return missing(SqlState.UNDEFINED_OBJECT, type.substring("reg".length()), text);
              }
            });
  }

  static FreshetException missing(SqlState state, String kind, String name) {
    return new FreshetException(state, kind + " \"" + name + "\" does not exist");
  }

  Optional<Long> find(String type, String text) {
    if (isOid(text)) {
      return Optional.of(Long.valueOf(text));
    }
    if ("regtype".equals(type)) {
      return typeNamed(text).map(found -> (long) WireType.oidOf(found));
    }
    Name name = Parser.parseName(text);
    switch (type) {
      case "regclass":
        return catalog.relation(name.schema(), name.text()).map(relation -> relation.oid);
      case "regnamespace":
        return Optional.ofNullable(catalog.schemas().get(name.toString()));
      default:
        return catalog.rights.roles().find(name.toString()).map(Role::id);
    }
  }

  private static Optional<SqlType> typeNamed(String text) {
    try {
      return Optional.of(SqlType.parse(text.replaceFirst("^pg_catalog\\.", "")));
    } catch (FreshetException unknown) {
      return Optional.empty();
    }
  }

  /** An OID of nothing is shown as its number. */
  String name(String type, long oid) {
    Optional<String> name;
    switch (type) {
      case "regclass":
        name =
            catalog
                .relation(oid)
                .map(
                    relation ->
                        catalog.isOnPath(relation)
                            ? Parser.quoteIfNeeded(relation.name.name())
                            : qualified(relation.name));
        break;
      case "regtype":
        name = WireType.withOid(oid).map(SqlType::name);
        break;
      case "regnamespace":
        name = catalog.schema(oid).map(Parser::quoteIfNeeded);
        break;
      default:
        name = catalog.rights.roles().find(oid).map(role -> Parser.quoteIfNeeded(role.name()));
    }
    return name.orElse(oid == 0 ? "-" : Long.toString(oid));
  }

  static String qualified(TableName name) {
    return Parser.quoteIfNeeded(name.schema()) + "." + Parser.quoteIfNeeded(name.name());
  }
}
