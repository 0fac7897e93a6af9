package dev.freshet.sql.parser;

import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.tree.Hint;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads the hints in a comment that starts with a plus sign. Only those with "lookup" in their name
 * mean something. The others are for other databases, and stay comments.
 */
final class HintReader implements GrammarConstants {
  private static final Pattern MENTION =
      Pattern.compile("lookup\\w*+\\s*+\\(", Pattern.CASE_INSENSITIVE);

  private final SourceText comment;
  private final Lexer lexer;

  private HintReader(SourceText comment) {
    this.comment = comment;
    lexer = new Lexer(comment);
  }

  /** The comment is given without its delimiters. */
  static boolean hasHints(SourceText comment) {
    return MENTION.matcher(comment.text()).find();
  }

  static List<Hint> read(SourceText comment) {
    HintReader reader = new HintReader(comment);
    List<Hint> hints = new ArrayList<>();
    int depth = 0;
    for (Token token = reader.lexer.getNextToken();
        token.kind != EOF;
        token = reader.lexer.getNextToken()) {
      depth += token.kind == LPAREN ? 1 : token.kind == RPAREN ? -1 : 0;
      if (depth == 0 && token.kind == IDENTIFIER && token.image.contains("lookup")) {
        hints.add(new Hint(reader.nameOf(token), reader.options()));
      }
    }
    return hints;
  }

  private List<Map.Entry<Name, Name>> options() {
    List<Map.Entry<Name, Name>> options = new ArrayList<>();
    next(LPAREN);
    do {
      Name key = nameOf(next(STRING));
      next(EQUALS);
      options.add(Map.entry(key, nameOf(next(STRING, NUMBER))));
    } while (next(COMMA, RPAREN).kind == COMMA);
    return options;
  }

  private Token next(int... kinds) {
    Token token = lexer.getNextToken();
    if (Arrays.stream(kinds).noneMatch(kind -> kind == token.kind)) {
      throw nameOf(token)
          .error(
              SqlState.SYNTAX_ERROR,
              "syntax error in a hint: write its options as ('table'='customers', 'delay'='10s')");
    }
    return token;
  }

  private Name nameOf(Token token) {
    return new Name(null, token.image, comment, token.beginColumn);
  }
}
