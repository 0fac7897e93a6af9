package dev.freshet.sql.catalog;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.run.Cancellation;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** One call of a function that asks about the catalog: its arguments as text, and where to look. */
final class Inquiry {
  final Catalog catalog;
  final Cancellation cancellation;
  private final List<String> arguments;

  Inquiry(Catalog catalog, Cancellation cancellation, List<String> arguments) {
    this.catalog = catalog;
    this.cancellation = cancellation;
    this.arguments = arguments;
  }

  int count() {
    return arguments.size();
  }

  /** Null if the argument is, or if it was left out. */
  String text(int index) {
    return index < count() ? arguments.get(index) : null;
  }

  boolean isTrue(int index) {
    return text(index) != null && text(index).matches("(?i)t|true|on|yes|1");
  }

  BigDecimal number(int index) {
    try {
      return new BigDecimal(text(index));
    } catch (NumberFormatException e) {
      throw new FreshetException(
          SqlState.INVALID_TEXT_REPRESENTATION,
          "invalid input syntax for a number: \"" + text(index) + "\"");
    }
  }

  long whole(int index) {
    return (long) number(index).doubleValue();
  }

  ObjectNames names() {
    return new ObjectNames(catalog);
  }

  /** The argument is a name, which must exist, or an OID, which need not. */
  Optional<CatalogRelation> relation(int index) {
    return catalog.relation(names().oid("regclass", text(index)));
  }
}
