package dev.freshet.sql.statement;

import dev.freshet.data.error.FreshetException;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.statement.SetNode;
import dev.freshet.sql.result.Result;

/** SET and RESET. */
final class SetSetting implements Statement {
  private final SetNode node;

  SetSetting(SetNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.SESSION;
  }

  @Override
  public Result execute(StatementContext context) {
    String name = node.setting().toString();
    SessionSettings.Scope scope =
        node.has(Modifier.LOCAL)
            ? SessionSettings.Scope.TRANSACTION
            : SessionSettings.Scope.SESSION;
    try {
      if (!node.values().isEmpty()) {
        context.settings().set(name, String.join(", ", node.values()), scope);
      } else if (name.equals("all")) {
        context.settings().resetAll();
      } else {
        context.settings().reset(name, scope);
      }
    } catch (FreshetException e) {
      throw node.setting().place(e);
    }
    return Result.ofCommand(node.has(Modifier.RESET) ? "RESET" : "SET");
  }
}
