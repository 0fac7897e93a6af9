package dev.freshet.sql.parser;

import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.Map;
import java.util.NavigableMap;

/**
 * PostgreSQL's tokens. A token's image is its value: a name is folded and a string is unquoted. Its
 * columns are the offsets in the script of its start and its end.
 */
final class Lexer implements TokenManager, GrammarConstants {
  static final int MAX_NAME_CHARACTERS = 255;

  /** Kinds that no production accepts. */
  static final int SEMICOLON = -2;

  private static final int OTHER = -3;

  private static final Map<String, Integer> KEYWORDS = Grammar.keywords();
  private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|`?";
  private static final char BYTE_ORDER_MARK = 0xfeff;

  private final Cursor cursor;
  private int openParentheses;

  Lexer(SourceText source) {
    cursor = new Cursor(source);
    if (cursor.peek(0) == BYTE_ORDER_MARK) {
      cursor.advance(1);
    }
  }

  @Override
  public Token getNextToken() {
    cursor.skipSpaceAndComments();
    int start = cursor.offset();
    Token token = cursor.atEnd() ? new Token(EOF, "") : read();
    token.beginColumn = start;
    token.endColumn = cursor.offset();
    return token;
  }

  NavigableMap<Integer, SourceText> hintComments() {
    return cursor.hintComments();
  }

  private Token read() {
    char first = cursor.peek(0);
    if (isDigit(first) || first == '.' && isDigit(cursor.peek(1))) {
      return number();
    }
    if (first == '$' && isDigit(cursor.peek(1))) {
      cursor.advance(1);
      return new Token(PARAMETER, cursor.takeWhile(Lexer::isDigit));
    }
    if (QuotedText.startsString(cursor)) {
      return new Token(STRING, QuotedText.read(cursor));
    }
    if (QuotedText.startsName(cursor) || startsWord(first)) {
      return name();
    }
    return OPERATOR_CHARACTERS.indexOf(first) >= 0 ? operator() : punctuation();
  }

  private Token number() {
    int start = cursor.offset();
    cursor.skipWhile(Lexer::isDigit);
    if (cursor.take(".")) {
      cursor.skipWhile(Lexer::isDigit);
    }
    int signLength = cursor.peek(1) == '+' || cursor.peek(1) == '-' ? 1 : 0;
    if (Character.toLowerCase(cursor.peek(0)) == 'e' && isDigit(cursor.peek(1 + signLength))) {
      cursor.advance(1 + signLength);
      cursor.skipWhile(Lexer::isDigit);
    }
    if (startsWord(cursor.peek(0))) {
      throw cursor.syntaxError("trailing junk after numeric literal", start);
    }
    return new Token(NUMBER, cursor.textFrom(start));
  }

  private Token name() {
    int start = cursor.offset();
    Token token;
    if (QuotedText.startsName(cursor)) {
      token = new Token(IDENTIFIER, QuotedText.read(cursor));
    } else {
      String word = fold(cursor.takeWhile(c -> startsWord(c) || isDigit(c) || c == '$'));
      token = new Token(KEYWORDS.getOrDefault(word, IDENTIFIER), word);
    }
    if (token.image.isEmpty()) {
      throw cursor.syntaxError("zero-length delimited identifier", start);
    }
    if (token.image.length() > MAX_NAME_CHARACTERS) {
      throw cursor.error(
          SqlState.LIMIT_EXCEEDED,
          "a name is longer than " + MAX_NAME_CHARACTERS + " characters",
          start);
    }
    return token;
  }

  /** Only ASCII letters are folded. */
  private static String fold(String word) {
    char[] characters = word.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      if (characters[i] < 0x80) {
        characters[i] = Character.toLowerCase(characters[i]);
      }
    }
    return new String(characters);
  }

  /** Signs end an operator only if it has a character outside standard SQL: {@code <-1} is two. */
  private Token operator() {
    int length = 0;
    int lengthWithoutSigns = 1;
    boolean standard = true;
    while (length <= MAX_NAME_CHARACTERS
        && OPERATOR_CHARACTERS.indexOf(cursor.peek(length)) >= 0
        && !cursor.commentStartsAt(length)) {
      char next = cursor.peek(length++);
      standard &= "+-*/<>=".indexOf(next) >= 0;
      lengthWithoutSigns = next == '+' || next == '-' ? lengthWithoutSigns : length;
    }
    int start = cursor.offset();
    cursor.advance(standard ? lengthWithoutSigns : length);
    String text = cursor.textFrom(start);
    switch (text) {
      case "=":
        return new Token(EQUALS, text);
      case "=>":
        return new Token(ARROW, text);
      case "!=":
        return new Token(COMPARISON, "<>");
      case "<>":
      case "<":
      case "<=":
      case ">":
      case ">=":
        return new Token(COMPARISON, text);
      case "+":
      case "-":
        return new Token(SIGN, text);
      case "*":
        return new Token(STAR, text);
      case "/":
      case "%":
        return new Token(DIVISION, text);
      case "^":
        return new Token(CARET, text);
      default:
        return new Token(OPERATOR, text);
    }
  }

  private Token punctuation() {
    if (cursor.take("::")) {
      return new Token(DOUBLE_COLON, "::");
    }
    char character = cursor.peek(0);
    if (character == '(' && ++openParentheses > Parser.MAX_NESTING) {
      throw cursor.error(
          SqlState.LIMIT_EXCEEDED,
          "parentheses are nested more than " + Parser.MAX_NESTING + " deep",
          cursor.offset());
    }
    cursor.advance(1);
    switch (character) {
      case '(':
        return new Token(LPAREN, "(");
      case ')':
        openParentheses--;
        return new Token(RPAREN, ")");
      case ',':
        return new Token(COMMA, ",");
      case '.':
        return new Token(DOT, ".");
      case '[':
        return new Token(LBRACKET, "[");
      case ']':
        return new Token(RBRACKET, "]");
      case ':':
        return new Token(COLON, ":");
      case ';':
        openParentheses = 0;
        return new Token(SEMICOLON, ";");
      default:
        return new Token(OTHER, String.valueOf(character));
    }
  }

  static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  static boolean startsWord(int character) {
    return character >= 0x80 || character == '_' || Character.isLetter(character);
  }
}
