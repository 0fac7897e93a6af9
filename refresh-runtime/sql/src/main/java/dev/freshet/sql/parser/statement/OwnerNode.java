package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;

/** ALTER ... OWNER TO, and REASSIGN OWNED. */
public final class OwnerNode extends StatementNode {
  /** What changes hands. */
  public enum Subject {
    TABLE,
    SCHEMA,
    /** The names are those of roles. */
    ALL_OWNED
  }

  private final Subject subject;
  private final List<Name> names;
  private final Name newOwner;

  public OwnerNode(SourceText source, Subject subject, List<Name> names, Name newOwner) {
    super(source);
    this.subject = subject;
    this.names = List.copyOf(names);
    this.newOwner = newOwner;
  }

  public Subject subject() {
    return subject;
  }

  public List<Name> names() {
    return names;
  }

  public Name newOwner() {
    return newOwner;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
