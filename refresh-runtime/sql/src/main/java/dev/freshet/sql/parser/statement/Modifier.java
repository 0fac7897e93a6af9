package dev.freshet.sql.parser.statement;

/** Optional words of a statement. */
public enum Modifier {
  IF_EXISTS,
  IF_NOT_EXISTS,
  CASCADE,
  DYNAMIC,
  FOREIGN,
  VIEW,
  OR_REPLACE,
  NOT_NULL,
  OVERWRITE,
  NO_DATA,
  LOCAL,
  READ_ONLY,
  /** The statement is spelled RESET, not SET. */
  RESET
}
