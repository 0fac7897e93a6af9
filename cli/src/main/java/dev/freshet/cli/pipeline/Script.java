package dev.freshet.cli.pipeline;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.statement.StatementNode;
import dev.freshet.sql.parser.tree.SourceText;
import dev.freshet.sql.result.Errors;
import dev.freshet.sql.session.Session;
import dev.freshet.sql.session.TransactionState;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Statements to run in order. An error in a file's statement names the file and the line. */
public final class Script {
  private final Optional<String> fileName;
  private final List<SourceText> statements;

  private Script(Optional<String> fileName, String text) {
    this.fileName = fileName;
    statements = Parser.split(text);
  }

  public static Script ofText(String text) {
    return new Script(Optional.empty(), text);
  }

  public static Script ofFile(Path file) {
    return new Script(Optional.of(file.toString()), TextFiles.read(file));
  }

  public static Script ofStream(String name, InputStream input) {
    return new Script(Optional.of(name), TextFiles.read(name, input));
  }

  List<SourceText> statements() {
    return statements;
  }

  /** Parses each statement only when its turn comes, and stops at the first error. */
  public void forEachStatement(BiConsumer<Integer, StatementNode> action) {
    for (int index = 0; index < statements.size(); index++) {
      SourceText statement = statements.get(index);
      try {
        action.accept(index, Parser.parse(statement));
      } catch (RuntimeException e) {
        FreshetException error = Errors.explain(e);
        throw fileName.map(name -> error.in(name + ":" + lineOf(error, statement))).orElse(error);
      }
    }
  }

  private static long lineOf(FreshetException error, SourceText statement) {
    IntStream before =
        error.position() > 0
            ? statement.script().codePoints().limit(error.position() - 1)
            : statement.script().chars().limit(statement.start());
    return before.filter(c -> c == '\n').count() + 1;
  }

  /** Ending in a transaction would lose its work without a word. */
  public static void requireNoOpenTransaction(Session session) {
    if (session.transactionState() != TransactionState.IDLE) {
      throw openTransaction();
    }
  }

  public static FreshetException openTransaction() {
    return new FreshetException(
        SqlState.ACTIVE_TRANSACTION, "BEGIN has no COMMIT, so its transaction was rolled back");
  }
}
