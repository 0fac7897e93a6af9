package dev.freshet.sql.parser;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.calcite.sql.SqlNode;

/** Reads SQL. Every failure is a {@link FreshetException} that is placed in the text. */
public final class Parser {
  public static final int MAX_STATEMENT_CHARACTERS = 16 << 20;

  /** How deep parentheses may nest; and, apart from those, CASE, signs, NOT and joins. */
  public static final int MAX_NESTING = 100;

  private interface Production<T> {
    T read(Grammar grammar) throws ParseException;
  }

  private Parser() {}

  /**
   * The statements of a script, without their semicolons or the comments around them. This never
   * fails: from a statement whose end cannot be found, the rest of the script is one broken
   * statement.
   */
  public static List<SourceText> split(String script) {
    List<SourceText> statements = new ArrayList<>();
    Lexer lexer = new Lexer(whole(script));
    int start = -1;
    int end = 0;
    try {
      Token token;
      do {
        token = lexer.getNextToken();
        if (token.kind != GrammarConstants.EOF && token.kind != Lexer.SEMICOLON) {
          start = start < 0 ? token.beginColumn : start;
        } else if (start >= 0) {
          statements.add(new SourceText(script, start, end));
          start = -1;
        }
        end = token.endColumn;
      } while (token.kind != GrammarConstants.EOF);
    } catch (FreshetException reportedByParse) {
      statements.add(new SourceText(script, start < 0 ? end : start, script.length()));
    }
    return statements;
  }

  /** Reads one of the statements that {@link #split} gave. */
  public static StatementNode parse(SourceText statement) {
    return read(statement, Grammar::StatementEof);
  }

  /** Reads text that must be exactly one query, with or without a semicolon. */
  public static QueryNode parseQuery(String text) {
    List<SourceText> statements = split(text);
    if (statements.size() > 1) {
      throw whole(text)
          .place(
              new FreshetException(
                  SqlState.SYNTAX_ERROR, "expected one query, but another statement follows it"),
              statements.get(1).start());
    }
    return read(statements.isEmpty() ? whole(text) : statements.get(0), Grammar::QueryEof);
  }

  /** Reads a table's name, with or without its schema. */
  public static Name parseName(String text) {
    return read(whole(text), Grammar::QualifiedNameEof);
  }

  /** Reads text that must be exactly one expression. */
  public static SqlNode parseExpression(String text) {
    return read(whole(text), Grammar::ExpressionEof);
  }

  /** The words of the grammar, in order. */
  public static Set<String> keywords() {
    return new TreeSet<>(Grammar.keywords().keySet());
  }

  /** A name as it must be written to be read back. */
  public static String quoteIfNeeded(String name) {
    try {
      if (name.matches("[a-z_][a-z0-9_]*") && parseName(name).text().equals(name)) {
        return name;
      }
    } catch (FreshetException reserved) {
      return '"' + name + '"';
    }
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static SourceText whole(String script) {
    return new SourceText(script, 0, script.length());
  }

  private static <T> T read(SourceText source, Production<T> production) {
    if (source.end() - source.start() > MAX_STATEMENT_CHARACTERS) {
      throw source.place(
          new FreshetException(
              SqlState.LIMIT_EXCEEDED,
              "the statement is longer than " + MAX_STATEMENT_CHARACTERS + " characters"),
          source.start());
    }
    Lexer lexer = new Lexer(source);
    Grammar grammar = new Grammar(lexer);
    grammar.source = source;
    grammar.hintComments = lexer.hintComments();
    try {
      T node = production.read(grammar);
      if (!lexer.hintComments().isEmpty()) {
        throw source.place(
            new FreshetException(SqlState.SYNTAX_ERROR, "a lookup hint must follow SELECT"),
            lexer.hintComments().firstKey());
      }
      return node;
    } catch (ParseException e) {
      throw grammar.syntaxError();
    }
  }
}
