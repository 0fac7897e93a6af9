package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import java.util.Set;

/** LIKE in CREATE TABLE. */
public final class LikeClause implements TableElement {
  /** What INCLUDING and EXCLUDING can name. The primary key counts as an index. */
  public enum Part {
    COMMENTS,
    COMPRESSION,
    CONSTRAINTS,
    DEFAULTS,
    GENERATED,
    IDENTITY,
    INDEXES,
    STATISTICS,
    STORAGE
  }

  private final Name table;
  private final Set<Part> parts;

  public LikeClause(Name table, Set<Part> parts) {
    this.table = table;
    this.parts = Set.copyOf(parts);
  }

  public Name table() {
    return table;
  }

  public boolean includes(Part part) {
    return parts.contains(part);
  }
}
