package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** CREATE, ALTER or DROP of a ROLE or a USER. */
public final class RoleNode extends StatementNode {
  /** The name that stands for the role which runs the statement. */
  public static final String CURRENT_USER = "CURRENT_USER";

  /** What happens. */
  public enum Action {
    CREATE,
    ALTER,
    DROP,
    DROP_IF_EXISTS
  }

  /** What is said about the role. Only the parser changes it. */
  public static final class Options {
    /** These describe every role. */
    private static final Set<String> ALWAYS_TRUE =
        Set.of(
            "encrypted", "inherit", "nobypassrls", "nocreatedb", "nocreaterole", "noreplication");

    private Boolean canLogIn;
    private Boolean isAdministrator;
    private String password;
    private Name newName;
    private List<Name> groups = List.of();

    /** Takes an option of one word, and returns whether it is supported. */
    public boolean word(String word) {
      if (word.matches("(no)?login")) {
        canLogIn = !word.startsWith("no");
      } else if (word.matches("(no)?superuser")) {
        isAdministrator = !word.startsWith("no");
      } else {
        return ALWAYS_TRUE.contains(word);
      }
      return true;
    }

    public void password(String text) {
      password = text;
    }

    public void newName(Name name) {
      newName = name;
    }

    public void groups(List<Name> names) {
      groups = List.copyOf(names);
    }
  }

  private final Action action;
  private final List<Name> roles;
  private final Options options;

  public RoleNode(SourceText source, Action action, List<Name> roles, Options options) {
    super(source);
    this.action = action;
    this.roles = List.copyOf(roles);
    this.options = options;
  }

  public Action action() {
    return action;
  }

  /** Only DROP names more than one. */
  public List<Name> roles() {
    return roles;
  }

  public Optional<Boolean> canLogIn() {
    return Optional.ofNullable(options.canLogIn);
  }

  public Optional<Boolean> isAdministrator() {
    return Optional.ofNullable(options.isAdministrator);
  }

  /** The empty string stands for no password. */
  public Optional<String> password() {
    return Optional.ofNullable(options.password);
  }

  public Optional<Name> newName() {
    return Optional.ofNullable(options.newName);
  }

  /** Those of IN ROLE. */
  public List<Name> groups() {
    return options.groups;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
