package dev.freshet.sql.parser.statement;

/** What gives a new table columns: a {@link ColumnDefinition} or a {@link LikeClause}. */
public interface TableElement {}
