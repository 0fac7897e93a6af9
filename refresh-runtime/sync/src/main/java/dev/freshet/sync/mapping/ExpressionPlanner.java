package dev.freshet.sync.mapping;

import dev.freshet.engine.expression.Expression;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import java.util.List;
import java.util.Optional;

/** The part of SQL that a job needs. Each method throws for text that is not one expression. */
public interface ExpressionPlanner {
  /** The columns that an expression names, each once. */
  List<String> namesIn(String expression);

  /** An expression whose column references are positions in the inputs. */
  Expression plan(String expression, List<Column> inputs);

  /** What an INSERT that leaves out the column would store, unless that is NULL. */
  Optional<Expression> defaultOf(Table table, Column column);
}
