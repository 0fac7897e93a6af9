package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** UNION ALL. */
public final class Concatenation extends Relation {
  private final List<Map<ColumnReference, ColumnReference>> sources;

  /** For each input, the sources say which of its columns gives each of the output's. */
  public Concatenation(List<Relation> inputs, List<Map<ColumnReference, ColumnReference>> sources) {
    super(inputs, List.of(), sources.get(0).keySet());
    this.sources = List.copyOf(sources);
  }

  /** The outputs, each from the column at its position in every input's list. */
  public static Concatenation of(
      List<Relation> inputs, List<List<ColumnReference>> columns, List<ColumnReference> outputs) {
    List<Map<ColumnReference, ColumnReference>> allSources = new ArrayList<>();
    for (List<ColumnReference> given : columns) {
      Map<ColumnReference, ColumnReference> sources = new LinkedHashMap<>();
      given.forEach(column -> sources.put(outputs.get(sources.size()), column));
      allSources.add(sources);
    }
    return new Concatenation(inputs, allSources);
  }

  public Map<ColumnReference, ColumnReference> sources(int input) {
    return sources.get(input);
  }

  @Override
  public Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    return new Concatenation(newInputs, sources);
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
