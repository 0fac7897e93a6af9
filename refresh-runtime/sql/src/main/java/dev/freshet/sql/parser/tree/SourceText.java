package dev.freshet.sql.parser.tree;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import org.apache.calcite.sql.SqlNode;

/**
 * A stretch of a script. Its errors are placed in the whole script, which is what the user sees.
 */
public final class SourceText {
  private final String script;
  private final int start;
  private final int end;

  public SourceText(String script, int start, int end) {
    this.script = script;
    this.start = start;
    this.end = end;
  }

  /** The offset in the script of a node's first character, or of its operator. */
  public static int offsetOf(SqlNode node) {
    return node.getParserPosition().getColumnNum() - 1;
  }

  public String script() {
    return script;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public String text() {
    return script.substring(start, end);
  }

  public FreshetException error(SqlState state, String message, SqlNode node) {
    return place(new FreshetException(state, message), offsetOf(node));
  }

  /** The error with a position, and its line and column in the message, unless it has them. */
  public FreshetException place(FreshetException error, int offset) {
    if (error.position() != 0) {
      return error;
    }
    int at = Math.max(start, Math.min(end, offset));
    int lineStart = script.lastIndexOf('\n', at - 1) + 1;
    long line = script.chars().limit(lineStart).filter(c -> c == '\n').count() + 1;
    int column = script.codePointCount(lineStart, at) + 1;
    String message = error.getMessage() + " (line " + line + ", column " + column + ")";
    return new FreshetException(error.state(), message, error.getCause())
        .at(script.codePointCount(0, at) + 1);
  }
}
