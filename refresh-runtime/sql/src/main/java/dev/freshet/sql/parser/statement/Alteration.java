package dev.freshet.sql.parser.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.tree.Name;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One action of ALTER [DYNAMIC] TABLE. Only the parser fills in its parts. */
public final class Alteration {
  /** What is done, and which parts that has. */
  public enum Action {
    /** The new name. */
    RENAME,
    /** The schema, as the new name. */
    SET_SCHEMA,
    /** The name, and the new name. */
    RENAME_COLUMN,
    /** The column. */
    ADD_COLUMN,
    /** The name, as the rest of the actions on a column have. */
    DROP_COLUMN,
    /** Also the type, and the value if there is a USING. */
    SET_TYPE,
    /** Also the value, unless the default is dropped. */
    SET_DEFAULT,
    SET_NOT_NULL,
    DROP_NOT_NULL,
    /** The key. */
    ADD_KEY,
    /** The name. */
    DROP_CONSTRAINT,
    /** The partition. */
    ATTACH,
    /** The name. */
    DETACH,
    /** The options. */
    SET_OPTIONS,
    SUSPEND,
    RESUME,
    /** The query. */
    REDEFINE
  }

  private final Action action;
  private Set<Modifier> modifiers = Set.of();
  private Name name;
  private Name newName;
  private ColumnDefinition column;
  private SqlType type;
  private ExpressionText value;
  private KeyDefinition key;
  private List<Option> options = List.of();
  private QueryNode query;
  private CreatePartitionNode partition;

  public Alteration(Action action) {
    this.action = action;
  }

  public Action action() {
    return action;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  public Alteration modifiers(Set<Modifier> given) {
    modifiers = Set.copyOf(given);
    return this;
  }

  public Name name() {
    return name;
  }

  public Alteration name(Name given) {
    name = given;
    return this;
  }

  public Name newName() {
    return newName;
  }

  public Alteration newName(Name given) {
    newName = given;
    return this;
  }

  public ColumnDefinition column() {
    return column;
  }

  public Alteration column(ColumnDefinition given) {
    column = given;
    return this;
  }

  public SqlType type() {
    return type;
  }

  public Alteration type(SqlType given) {
    type = given;
    return this;
  }

  public Optional<ExpressionText> value() {
    return Optional.ofNullable(value);
  }

  public Alteration value(ExpressionText given) {
    value = given;
    return this;
  }

  public KeyDefinition key() {
    return key;
  }

  public Alteration key(KeyDefinition given) {
    key = given;
    return this;
  }

  public List<Option> options() {
    return options;
  }

  public Alteration options(List<Option> given) {
    options = List.copyOf(given);
    return this;
  }

  public CreatePartitionNode partition() {
    return partition;
  }

  public Alteration partition(CreatePartitionNode given) {
    partition = given;
    return this;
  }

  public QueryNode query() {
    return query;
  }

  public Alteration query(QueryNode given) {
    query = given;
    return this;
  }
}
