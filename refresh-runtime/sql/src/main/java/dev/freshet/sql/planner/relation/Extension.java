package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The input's columns, and more that are computed from them. */
public final class Extension extends Relation {
  /** Inlining repeats definitions, which over nested queries would grow without bound. */
  private static final int MAX_INLINED_NODES = 200;

  private final Map<ColumnReference, Expression> definitions;

  private Extension(Relation input, Map<ColumnReference, Expression> definitions) {
    super(List.of(input), definitions.values(), concat(input.columns(), definitions.keySet()));
    this.definitions = Collections.unmodifiableMap(new LinkedHashMap<>(definitions));
  }

  /** The input itself, if there is nothing to compute. */
  public static Relation of(Relation input, Map<ColumnReference, Expression> definitions) {
    return definitions.isEmpty() ? input : new Extension(input, definitions);
  }

  public Map<ColumnReference, Expression> definitions() {
    return definitions;
  }

  /** An expression in terms of the input, unless that is too large or would draw a value anew. */
  public Optional<Expression> inline(Expression expression) {
    if (Collections.disjoint(Expressions.columnsOf(expression), definitions.keySet())) {
      return Optional.of(expression);
    }
    return Optional.of(Expressions.substitute(expression, definitions))
        .filter(
            inlined ->
                Expressions.hasAtMost(MAX_INLINED_NODES, inlined)
                    && !Functions.isVolatile(inlined));
  }

  @Override
  public Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    Map<ColumnReference, Expression> rewritten = new LinkedHashMap<>(definitions);
    rewritten.replaceAll((column, definition) -> rewrite.apply(definition));
    return new Extension(newInputs.get(0), rewritten);
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
