package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;

/** GRANT or REVOKE, alone or in ALTER DEFAULT PRIVILEGES. */
public final class GrantNode extends StatementNode {
  /** What happens. */
  public enum Action {
    GRANT,
    REVOKE
  }

  /** What it is about, and so what {@link #objects} names. */
  public enum Subject {
    /** No objects: what is granted are roles. */
    ROLES,
    TABLES,
    /** Schemas, for the tables that are in them now. */
    ALL_TABLES,
    /** Schemas, for the tables to come; none stand for all. */
    NEW_TABLES,
    SCHEMAS,
    DATABASE
  }

  private final Action action;
  private final Subject subject;
  private final List<Name> granted;
  private final List<Name> objects;
  private final List<Name> grantees;
  private final List<Name> creators;

  public GrantNode(
      SourceText source,
      Action action,
      Subject subject,
      List<Name> granted,
      List<Name> objects,
      List<Name> grantees,
      List<Name> creators) {
    super(source);
    this.action = action;
    this.subject = subject;
    this.granted = List.copyOf(granted);
    this.objects = List.copyOf(objects);
    this.grantees = List.copyOf(grantees);
    this.creators = List.copyOf(creators);
  }

  public Action action() {
    return action;
  }

  public Subject subject() {
    return subject;
  }

  /** Privileges, or roles. */
  public List<Name> granted() {
    return granted;
  }

  public List<Name> objects() {
    return objects;
  }

  public List<Name> grantees() {
    return grantees;
  }

  /** The roles of FOR ROLE. */
  public List<Name> creators() {
    return creators;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
