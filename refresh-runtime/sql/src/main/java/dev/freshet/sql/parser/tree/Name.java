package dev.freshet.sql.parser.tree;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The name of a table, column, option or procedure, folded to lower case unless it was quoted. */
public final class Name {
  private final String schema;
  private final String text;
  private final SourceText source;
  private final int offset;

  /** The schema is null if none was written. */
  public Name(String schema, String text, SourceText source, int offset) {
    this.schema = schema;
    this.text = text;
    this.source = source;
    this.offset = offset;
  }

  /** The name of a table or procedure, which has at most a schema before it. */
  public static Name of(SqlIdentifier identifier, SourceText source) {
    List<String> parts = identifier.names;
    if (parts.size() > 2 || identifier.isStar()) {
      throw source.error(
          SqlState.SYNTAX_ERROR, "improper qualified name: " + identifier, identifier);
    }
    String schema = parts.size() == 2 ? parts.get(0) : null;
    return new Name(schema, parts.get(parts.size() - 1), source, SourceText.offsetOf(identifier));
  }

  public Optional<String> schema() {
    return Optional.ofNullable(schema);
  }

  /** The name without its schema. */
  public String text() {
    return text;
  }

  /** The name as a query would have it, at the same place. */
  public SqlIdentifier toIdentifier() {
    List<String> parts = schema == null ? List.of(text) : List.of(schema, text);
    return new SqlIdentifier(parts, new SqlParserPos(1, offset + 1));
  }

  /** The text that the name is part of. */
  public SourceText source() {
    return source;
  }

  /** Runs an action, and places here any error of it that has no place. */
  public void placing(Runnable action) {
    try {
      action.run();
    } catch (FreshetException e) {
      throw place(e);
    }
  }

  /** An error placed at this name. */
  public FreshetException error(SqlState state, String message) {
    return place(new FreshetException(state, message));
  }

  public FreshetException place(FreshetException error) {
    return source.place(error, offset);
  }

  @Override
  public String toString() {
    return schema == null ? text : schema + "." + text;
  }
}
