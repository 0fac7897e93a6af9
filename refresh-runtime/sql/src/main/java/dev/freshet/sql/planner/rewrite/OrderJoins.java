package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Orders each group of inner joins greedily: joins on a key before all others, and of those the one
 * with the smallest result. Small and filtered tables thus meet first, and the biggest comes last.
 */
final class OrderJoins {
  private final JoinGraph graph;

  /** The tree that each table is in so far. */
  private final List<JoinTree> treeOf = new ArrayList<>();

  private final Map<Expression, BitSet> unplaced = new LinkedHashMap<>();

  private OrderJoins(JoinGraph graph) {
    this.graph = graph;
    for (int table = 0; table < graph.tables.size(); table++) {
      treeOf.add(JoinTree.of(graph, table));
    }
    graph.conjuncts.forEach(conjunct -> unplaced.put(conjunct, graph.tablesOf(conjunct)));
  }

  static Relation apply(Relation relation) {
    if (!isInnerJoin(relation)) {
      return relation.mapInputs(OrderJoins::apply);
    }
    List<Relation> tables = new ArrayList<>();
    List<Expression> conjuncts = new ArrayList<>();
    collect(relation, tables, conjuncts);
    return new OrderJoins(new JoinGraph(tables, conjuncts)).joinAll();
  }

  private static boolean isInnerJoin(Relation relation) {
    return relation instanceof JoinedPair && ((JoinedPair) relation).type() == JoinType.INNER;
  }

  private static void collect(
      Relation relation, List<Relation> tables, List<Expression> conjuncts) {
    if (isInnerJoin(relation)) {
      relation.inputs().forEach(input -> collect(input, tables, conjuncts));
      conjuncts.addAll(relation.expressions());
    } else {
      tables.add(apply(relation));
    }
  }

  private Relation joinAll() {
    for (int joins = 1; joins < treeOf.size(); joins++) {
      JoinStep step = Collections.min(possibleSteps(), JoinStep.BEST_FIRST);
      JoinTree joined = step.join();
      treeOf.replaceAll(tree -> tree == step.left || tree == step.right ? joined : tree);
      step.conjuncts.forEach(unplaced::remove);
    }
    return Selection.of(treeOf.get(0).relation, List.copyOf(unplaced.keySet()));
  }

  /** A step for each two trees that a condition connects; and for the two smallest, in any case. */
  private List<JoinStep> possibleSteps() {
    Map<Set<JoinTree>, List<Expression>> pairs = new LinkedHashMap<>();
    unplaced.forEach(
        (conjunct, tables) -> {
          Set<JoinTree> trees = new LinkedHashSet<>();
          tables.stream().forEach(table -> trees.add(treeOf.get(table)));
          if (trees.size() == 2) {
            pairs.computeIfAbsent(trees, pair -> new ArrayList<>()).add(conjunct);
          }
        });
    pairs.putIfAbsent(
        treeOf.stream()
            .distinct()
            .sorted(Comparator.comparingDouble(tree -> tree.rows))
            .limit(2)
            .collect(Collectors.toCollection(LinkedHashSet::new)),
        List.of());
    List<JoinStep> steps = new ArrayList<>();
    pairs.forEach(
        (pair, conjuncts) -> {
          Iterator<JoinTree> trees = pair.iterator();
          steps.add(new JoinStep(graph, trees.next(), trees.next(), conjuncts));
        });
    return steps;
  }
}
