package dev.freshet.sql.statement;

import dev.freshet.data.error.FreshetException;
import dev.freshet.sql.client.SearchPath;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.statement.SetNode;
import dev.freshet.sql.result.Result;

/** SET and RESET. */
public final class SetSetting implements Statement {
  private final SetNode node;

  public SetSetting(SetNode node) {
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
      if (name.startsWith("hg_")) {
        context.notice("parameter \"" + name + "\" has no meaning here, and is ignored");
      } else if (!node.values().isEmpty()) {
        String value =
            "search_path".equals(name)
                ? SearchPath.format(node.values())
                : String.join(", ", node.values());
        context.settings().set(name, value, scope);
      } else if (name.equals("all")) {
        context.settings().resetAll();
      } else {
        context.settings().reset(name, scope);
      }
      if ("session_authorization".equals(name)) {
        context.settings().reset("role", scope);
      }
      if ("session_authorization".equals(name) || "role".equals(name)) {
        context.settings().identity().rightsAt(context.control().visibleVersion());
      }
    } catch (FreshetException e) {
      throw node.setting().place(e);
    }
    return Result.ofCommand(node.has(Modifier.RESET) ? "RESET" : "SET");
  }
}
