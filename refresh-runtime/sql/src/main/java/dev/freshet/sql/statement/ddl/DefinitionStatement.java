package dev.freshet.sql.statement.ddl;

import dev.freshet.sql.statement.Effect;
import dev.freshet.sql.statement.Statement;

/** A statement that makes, changes or drops definitions. */
abstract class DefinitionStatement implements Statement {
  @Override
  public final Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public boolean onlyDefines() {
    return true;
  }
}
