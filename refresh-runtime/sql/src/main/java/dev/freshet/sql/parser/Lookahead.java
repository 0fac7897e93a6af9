package dev.freshet.sql.parser;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The choices of the grammar that a fixed number of tokens cannot make, and its errors. */
abstract class Lookahead implements GrammarConstants {
  private static final int MAX_QUOTED_CHARACTERS = 40;

  /** PostgreSQL's statements that are refused by name. */
  private static final Set<String> OTHER_STATEMENTS =
      Set.of(
          "checkpoint",
          "cluster",
          "do",
          "execute",
          "listen",
          "lock",
          "merge",
          "notify",
          "prepare",
          "reindex",
          "release",
          "savepoint",
          "unlisten");

  /** The words after CREATE, ALTER, DROP and REFRESH with which those are refused by name. */
  private static final Set<String> OTHER_OBJECTS =
      Set.of(
          "database",
          "domain",
          "foreign",
          "function",
          "index",
          "materialized",
          "sequence",
          "temp",
          "temporary",
          "trigger",
          "type",
          "unique",
          "unlogged",
          "user",
          "recursive");

  SourceText source;
  private int nesting;

  /** The token so far ahead; at zero, the last one that was read. */
  abstract Token getToken(int ahead);

  final boolean at(int... kinds) {
    for (int kind : kinds) {
      if (getToken(1).kind == kind) {
        return true;
      }
    }
    return false;
  }

  /** Tests for words that are too rare in the grammar to be tokens. */
  final boolean atWord(String... words) {
    Token next = getToken(1);
    return next.kind == IDENTIFIER
        && source.script().charAt(next.beginColumn) != '"'
        && List.of(words).contains(next.image);
  }

  /** Tells {@code ((SELECT 1) UNION ...)} from {@code ((SELECT 1) + 1)} and from a join. */
  final boolean atParenthesizedQuery() {
    int open = 0;
    while (getToken(open + 1).kind == LPAREN) {
      open++;
    }
    Token token = getToken(open + 1);
    boolean query =
        token.kind == SELECT
            || token.kind == WITH
            || token.kind == TABLE
            || token.kind == VALUES && after(token).kind == LPAREN;
    for (int depth = open; query && open > 1 && token.kind != EOF; token = after(token)) {
      depth += token.kind == LPAREN ? 1 : token.kind == RPAREN ? -1 : 0;
      if (depth < open) {
        open = depth;
        query = continuesQuery(after(token).kind);
      }
    }
    return query && open > 0;
  }

  private static boolean continuesQuery(int kind) {
    return List.of(RPAREN, UNION, INTERSECT, EXCEPT, ORDER, LIMIT, OFFSET, FETCH).contains(kind);
  }

  /** The token after any other, which unlike {@link #getToken} takes constant time. */
  abstract Token after(Token token);

  /** Whether a type and a string follow, as in {@code timestamp(6) with time zone '2021-06-01'}. */
  final boolean atTypedConstant() {
    Token token = after(getToken(1));
    if (token.kind == PRECISION || token.kind == VARYING) {
      token = after(token);
    }
    if (token.kind == LPAREN) {
      do {
        token = after(token);
      } while (token.kind == NUMBER || token.kind == COMMA);
      if (token.kind != RPAREN) {
        return false;
      }
      token = after(token);
    }
    return token.kind == STRING
        || (token.kind == WITH || token.kind == WITHOUT) && after(token).kind == TIME;
  }

  /** Counts a recursion that needs no parentheses, which the lexer counts. */
  final void enter() {
    if (++nesting > Parser.MAX_NESTING) {
      throw error(
          SqlState.LIMIT_EXCEEDED,
          "the statement is nested more than " + Parser.MAX_NESTING + " deep",
          getToken(0));
    }
  }

  final void leave() {
    nesting--;
  }

  final boolean atForeign() {
    return at(CREATE, DROP) && getToken(2).kind == FOREIGN && getToken(3).kind == TABLE
        || at(CREATE, ALTER, DROP)
            && getToken(2).kind == IDENTIFIER
            && "server".equals(getToken(2).image);
  }

  final void refuseOtherStatements() {
    Token first = getToken(1);
    Token second = getToken(2);
    if (first.kind != STRING && OTHER_STATEMENTS.contains(first.image)) {
      throw unsupported(first.image.toUpperCase(Locale.ROOT), first);
    }
    if (at(CREATE, ALTER, DROP) && "procedure".equals(getToken(second.kind == OR ? 4 : 2).image)) {
      throw error(
          SqlState.FEATURE_NOT_SUPPORTED,
          first.image.toUpperCase(Locale.ROOT)
              + " PROCEDURE is not supported: CALL the built-in procedures, such as"
              + " insert_overwrite, insert_overwrite_last_days and compact",
          first);
    }
    if (at(ALTER) && second.kind == FOREIGN && getToken(3).kind == TABLE) {
      return;
    }
    Token object = second.kind == OR ? getToken(4) : second;
    if (at(CREATE, ALTER, DROP, REFRESH) && OTHER_OBJECTS.contains(object.image)
        || at(ALTER, DROP) && "extension".equals(second.image)) {
      String words = first.image + " " + object.image;
      throw unsupported(words.toUpperCase(Locale.ROOT), first);
    }
  }

  /** Refuses what the last token starts. */
  final void refuse(String feature) {
    throw unsupported(feature, getToken(0));
  }

  private FreshetException unsupported(String feature, Token at) {
    return error(SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported", at);
  }

  final FreshetException syntaxError() {
    Token token = getToken(1);
    if (token.kind == EOF) {
      return error(SqlState.SYNTAX_ERROR, "syntax error at end of input", token);
    }
    String text =
        source
            .script()
            .substring(
                token.beginColumn,
                Math.min(token.endColumn, token.beginColumn + MAX_QUOTED_CHARACTERS));
    return error(SqlState.SYNTAX_ERROR, "syntax error at or near \"" + text + "\"", token);
  }

  final FreshetException error(SqlState state, String message, Token at) {
    return source.place(new FreshetException(state, message), at.beginColumn);
  }
}
