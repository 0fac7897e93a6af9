package dev.freshet.sql.table;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import java.util.Optional;

/** What SQL keeps about a table and storage need not know: defaults, comments, its key's name. */
public final class Annotations {
  private static final String DEFAULT = "default.";
  private static final String COMMENT = "comment";
  private static final String KEY_NAME = "key-name";

  private Annotations() {}

  /** The text of the column's default. */
  public static Optional<String> defaultOf(Table table, Column column) {
    return get(table, DEFAULT + column.fieldId());
  }

  /** As with the other setters, null removes it. */
  public static void setDefault(Transaction transaction, Table table, Column column, String text) {
    transaction.setProperty(table.id(), DEFAULT + column.fieldId(), text);
  }

  public static Optional<String> commentOf(Table table) {
    return get(table, COMMENT);
  }

  public static Optional<String> commentOf(Table table, Column column) {
    return get(table, COMMENT + "." + column.fieldId());
  }

  public static void setComment(Transaction transaction, Table table, String text) {
    transaction.setProperty(table.id(), COMMENT, text);
  }

  public static void setComment(Transaction transaction, Table table, Column column, String text) {
    transaction.setProperty(table.id(), COMMENT + "." + column.fieldId(), text);
  }

  public static void forget(Transaction transaction, Table table, Column column) {
    setDefault(transaction, table, column, null);
    setComment(transaction, table, column, null);
  }

  /** A primary key answers to the name that it was given, and to the one that errors show. */
  public static boolean namesKey(Table table, String name) {
    return table.schema().hasKey()
        && (name.equals(table.name().name() + "_pkey")
            || get(table, KEY_NAME).equals(Optional.of(name)));
  }

  public static String keyNameOf(Table table) {
    return get(table, KEY_NAME).orElse(table.name().name() + "_pkey");
  }

  public static void setKeyName(Transaction transaction, Table table, Optional<Name> name) {
    transaction.setProperty(
        table.id(), KEY_NAME, name.map(Name::text).orElse(table.name().name() + "_pkey"));
  }

  private static Optional<String> get(Table table, String key) {
    return Optional.ofNullable(table.properties().get(key));
  }
}
