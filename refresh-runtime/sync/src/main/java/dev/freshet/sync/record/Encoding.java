package dev.freshet.sync.record;

import dev.freshet.data.type.SqlType;

/** How a source spells a field's values, where that is not as SQL does. */
public interface Encoding {
  /** Values are SQL's text already. */
  Encoding SQL =
      new Encoding() {
        @Override
        public boolean isSql(Cell cell, SqlType wanted) {
          return true;
        }

        @Override
        public String toSql(Cell cell, String text, SqlType wanted) {
          return text;
        }
      };

  /** Whether such a value may be parsed as it stands. */
  default boolean isSql(Cell cell, SqlType wanted) {
    return false;
  }

  /** The value as SQL's text, or null for NULL. It may throw any runtime exception on a bad one. */
  String toSql(Cell cell, String text, SqlType wanted);
}
