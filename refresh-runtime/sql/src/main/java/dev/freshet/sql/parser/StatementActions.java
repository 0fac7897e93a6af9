package dev.freshet.sql.parser;

import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.statement.ExpressionText;
import dev.freshet.sql.parser.statement.KeyDefinition;
import dev.freshet.sql.parser.statement.LikeClause;
import dev.freshet.sql.parser.tree.Constant;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.ValuesList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** What only the grammar of statements needs: choices, checks and nodes. */
abstract class StatementActions extends GrammarActions {
  /** Whether INSERT, UPDATE or DELETE comes next, or after the queries of a WITH. */
  final boolean atChange() {
    Token token = getToken(1);
    int depth = 0;
    for (boolean inWith = token.kind == WITH; inWith && token.kind != EOF; token = after(token)) {
      depth += token.kind == LPAREN ? 1 : token.kind == RPAREN ? -1 : 0;
      int next = after(token).kind;
      inWith = depth > 0 || token.kind != RPAREN || next == AS || next == COMMA;
    }
    return token.kind == INSERT || token.kind == UPDATE || token.kind == DELETE;
  }

  final void checkFirstKey(List<KeyDefinition> keys) {
    if (!keys.isEmpty()) {
      throw error(
          SqlState.INVALID_TABLE_DEFINITION, "multiple primary keys are not allowed", getToken(0));
    }
  }

  final void checkFirstDefault(ExpressionText earlier) {
    if (earlier != null) {
      throw error(SqlState.SYNTAX_ERROR, "multiple default values specified", getToken(0));
    }
  }

  final void checkConflictTarget(List<Name> columns, Name constraint) {
    if (columns.isEmpty() && constraint == null) {
      throw error(
          SqlState.SYNTAX_ERROR,
          "ON CONFLICT DO UPDATE requires the key's columns, as in ON CONFLICT (id)",
          getToken(0));
    }
  }

  /** Refuses anything but names in the parentheses that come next. */
  final void refuseColumnDefinitions() {
    Token before = getToken(1);
    while (before.kind == LPAREN || before.kind == COMMA) {
      before = after(after(before));
    }
    if (before.kind != RPAREN && before.kind != EOF) {
      throw error(
          SqlState.FEATURE_NOT_SUPPORTED,
          "a dynamic table cannot have types, a primary key, NOT NULL or defaults of its own:"
              + " list only names, and use casts, GROUP BY, WHERE or coalesce() in its query",
          before);
    }
  }

  /** Applies INCLUDING or EXCLUDING to what the next token names. */
  final void choose(Token verb, Set<LikeClause.Part> parts) {
    List<LikeClause.Part> named =
        Arrays.stream(LikeClause.Part.values())
            .filter(part -> at(ALL) || atWord(part.name().toLowerCase(Locale.ROOT)))
            .collect(Collectors.toList());
    if (named.isEmpty()) {
      throw syntaxError();
    }
    if ("including".equals(verb.image)) {
      parts.addAll(named);
    } else {
      parts.removeAll(named);
    }
  }

  /** The table in the qualified name of a column. */
  final Name tableOf(SqlIdentifier column) {
    if (column.isSimple() || column.isStar()) {
      throw source.error(SqlState.SYNTAX_ERROR, "column name must be qualified", column);
    }
    return Name.of(column.skipLast(1), source);
  }

  final SqlNode defaultValues() {
    SqlNode value = new Constant(Constant.Form.DEFAULT, "default", getPos());
    return new ValuesList(List.of(operation(Operation.ROW, getToken(0), value)), getPos());
  }
}
