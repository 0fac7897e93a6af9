package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.Optional;

/** COMMENT ON. */
public final class CommentNode extends StatementNode {
  /** What is commented on. */
  public enum Subject {
    SCHEMA,
    TABLE,
    COLUMN
  }

  private final Subject subject;
  private final Name name;
  private final Name column;
  private final String text;

  public CommentNode(SourceText source, Subject subject, Name name, Name column, String text) {
    super(source);
    this.subject = subject;
    this.name = name;
    this.column = column;
    this.text = text;
  }

  public Subject subject() {
    return subject;
  }

  /** The schema or the table. */
  public Name name() {
    return name;
  }

  /** Only with {@link Subject#COLUMN}. */
  public Name column() {
    return column;
  }

  /** Empty if the comment is removed, by NULL or by an empty string. */
  public Optional<String> text() {
    return Optional.ofNullable(text).filter(comment -> !comment.isEmpty());
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
