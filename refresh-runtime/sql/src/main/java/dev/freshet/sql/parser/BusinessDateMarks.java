package dev.freshet.sql.parser;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.tree.SourceText;

/** Finds {@code ${bizdate}} among a query's tokens, so never in a comment or a name. */
public final class BusinessDateMarks {
  private static final String MARK = "${bizdate}";

  private BusinessDateMarks() {}

  /**
   * The text with the parameter {@code $1} for each mark, and all else in its place. A mark may
   * have quotes, as scripts for schedulers that paste text have them.
   */
  public static String toParameter(String text) {
    SourceText source = new SourceText(text, 0, text.length());
    Lexer lexer = new Lexer(source);
    StringBuilder result = new StringBuilder(text);
    Token previous = new Token(GrammarConstants.EOF, "");
    Token token = lexer.getNextToken();
    while (token.kind != GrammarConstants.EOF) {
      int start = token.beginColumn;
      boolean isString = token.kind == GrammarConstants.STRING;
      if (isString && token.image.equals(MARK)) {
        replace(
            result, previous.image.equals("date") ? previous.beginColumn : start, token.endColumn);
      } else if (text.startsWith(MARK, start)) {
        replace(result, start, start + MARK.length());
      } else if (isString && token.image.contains(MARK)) {
        throw refusal(source, start, MARK + " is a date, and cannot be part of a string: use ||");
      } else if (token.kind == GrammarConstants.PARAMETER || text.startsWith("${", start)) {
        throw refusal(source, start, "the only parameter of a logical table is " + MARK);
      }
      previous = token;
      token = lexer.getNextToken();
    }
    return result.toString();
  }

  private static void replace(StringBuilder text, int start, int end) {
    text.replace(start, end, " $1" + " ".repeat(end - start - " $1".length()));
  }

  private static FreshetException refusal(SourceText source, int offset, String message) {
    return source.place(new FreshetException(SqlState.SYNTAX_ERROR, message), offset);
  }
}
