package dev.freshet.sql.catalog;

import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.table.Schemas;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The functions that spell out types, keys and comments. Each gives null for an unknown object. */
final class Definitions {
  private static final List<String> SIZE_UNITS = List.of("bytes", "kB", "MB", "GB", "TB");
  private static final int LARGEST_SIZE_SHOWN = 10 * 1024;

  private Definitions() {}

  static String formatType(Inquiry call) {
    int modifier = call.text(1) == null ? -1 : (int) call.whole(1);
    return WireType.withOid(call.whole(0))
        .map(type -> WireType.spell(type, modifier))
        .orElse("???");
  }

  static String constraint(Inquiry call) {
    return index(call, call.whole(0) - 1)
        .map(index -> "PRIMARY KEY (" + String.join(", ", columnNames(index)) + ")")
        .orElse(null);
  }

  /** With a column's number, only that column. */
  static String index(Inquiry call) {
    long number = call.count() > 1 ? call.whole(1) : 0;
    return index(call, call.whole(0))
        .map(
            index -> {
              List<String> columns = columnNames(index);
              if (number != 0) {
                return number > 0 && number <= columns.size() ? columns.get((int) number - 1) : "";
              }
              return String.format(
                  "CREATE UNIQUE INDEX %s ON %s USING btree (%s)",
                  Parser.quoteIfNeeded(index.name.name()),
                  ObjectNames.qualified(index.table.orElseThrow().name()),
                  String.join(", ", columns));
            })
        .orElse(null);
  }

  private static Optional<CatalogRelation> index(Inquiry call, long oid) {
    return call.catalog.relation(oid).filter(CatalogRelation::isIndex);
  }

  private static List<String> columnNames(CatalogRelation index) {
    return index.columns().stream()
        .map(column -> Parser.quoteIfNeeded(column.name()))
        .collect(Collectors.toList());
  }

  /** No two objects share an OID, so the name of the catalog is not needed. */
  static String comment(Inquiry call) {
    long oid = call.whole(0);
    return call.catalog
        .relation(oid)
        .flatMap(relation -> relation.comment(0))
        .or(
            () ->
                call.catalog
                    .schema(oid)
                    .flatMap(schema -> Schemas.commentOf(call.catalog.version, schema)))
        .orElse(null);
  }

  static String prettySize(Inquiry call) {
    double size = call.number(0).doubleValue();
    int unit = 0;
    while (Math.abs(Math.round(size)) >= LARGEST_SIZE_SHOWN && unit < SIZE_UNITS.size() - 1) {
      size /= 1024;
      unit++;
    }
    return Math.round(size) + " " + SIZE_UNITS.get(unit);
  }
}
