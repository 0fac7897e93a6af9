package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.Sort;
import dev.freshet.sql.planner.relation.Concatenation;
import dev.freshet.sql.planner.relation.ConstantRows;
import dev.freshet.sql.planner.relation.Expansion;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.LookupJoin;
import dev.freshet.sql.planner.relation.Ordering;
import dev.freshet.sql.planner.relation.RecursiveUnion;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.RelationVisitor;
import dev.freshet.sql.planner.relation.RoundRows;
import dev.freshet.sql.planner.relation.Selection;
import dev.freshet.sql.planner.relation.TableScan;
import dev.freshet.sql.planner.relation.Windowing;
import java.util.Set;

/** A guess at the size of a relation, and what is known to be unique in it. */
final class Estimate {
  private static final double EQUALITY_SELECTIVITY = 0.1;
  private static final double OTHER_SELECTIVITY = 0.3;
  private static final double GROUPS_PER_ROW = 0.1;
  private static final double ROWS_PER_SOURCE_ROW = 10;

  /** The rows that there would be without filters; 0 if a table is empty, which tells nothing. */
  final double unfilteredRows;

  /** The share of those that the filters keep. */
  final double selectivity;

  /** Columns in which no two rows are equal, or null if there are none. */
  final Set<ColumnReference> key;

  private Estimate(double unfilteredRows, double selectivity, Set<ColumnReference> key) {
    this.unfilteredRows = unfilteredRows;
    this.selectivity = selectivity;
    this.key = key;
  }

  static Estimate of(Relation relation) {
    return relation.accept(new Estimator());
  }

  static double selectivityOf(Expression conjunct) {
    return Expressions.isCall(conjunct, "=") ? EQUALITY_SELECTIVITY : OTHER_SELECTIVITY;
  }

  private double rows() {
    return unfilteredRows * selectivity;
  }

  private static final class Estimator implements RelationVisitor<Estimate> {
    @Override
    public Estimate visit(TableScan scan) {
      return new Estimate(
          scan.rowCount(), 1, scan.primaryKey().isEmpty() ? null : scan.primaryKey());
    }

    @Override
    public Estimate visit(ConstantRows rows) {
      return new Estimate(rows.rows().size(), 1, null);
    }

    @Override
    public Estimate visit(Selection selection) {
      Estimate input = of(selection.input());
      double selectivity = input.selectivity;
      for (Expression conjunct : selection.expressions()) {
        selectivity *= selectivityOf(conjunct);
      }
      return new Estimate(input.unfilteredRows, selectivity, input.key);
    }

    @Override
    public Estimate visit(Extension extension) {
      return of(extension.input());
    }

    @Override
    public Estimate visit(JoinedPair join) {
      Estimate left = of(join.left());
      if (!join.type().givesPairs()) {
        return new Estimate(left.unfilteredRows, left.selectivity * OTHER_SELECTIVITY, left.key);
      }
      Estimate right = of(join.right());
      double selectivity =
          left.selectivity * (join.type() == JoinType.INNER ? right.selectivity : 1);
      return new Estimate(Math.max(left.unfilteredRows, right.unfilteredRows), selectivity, null);
    }

    @Override
    public Estimate visit(LookupJoin lookup) {
      Estimate facts = of(lookup.input());
      return new Estimate(facts.unfilteredRows, facts.selectivity, null);
    }

    @Override
    public Estimate visit(Grouping grouping) {
      double groups =
          grouping.keys().isEmpty() ? 1 : Math.ceil(of(grouping.input()).rows() * GROUPS_PER_ROW);
      return new Estimate(groups, 1, Set.copyOf(grouping.keys()));
    }

    @Override
    public Estimate visit(Concatenation concatenation) {
      return new Estimate(
          concatenation.inputs().stream().mapToDouble(input -> of(input).rows()).sum(), 1, null);
    }

    @Override
    public Estimate visit(Ordering ordering) {
      Estimate input = of(ordering.input());
      double kept =
          ordering.groupKeys().isEmpty() ? ordering.limit() / Math.max(1, input.rows()) : 1;
      boolean oneOfEach = ordering.limit() == 1 && ordering.ranking() == Sort.Ranking.ROW_NUMBER;
      return new Estimate(
          input.unfilteredRows,
          input.selectivity * Math.min(1, kept),
          oneOfEach ? Set.copyOf(ordering.groupKeys()) : input.key);
    }

    @Override
    public Estimate visit(Windowing windowing) {
      return of(windowing.input());
    }

    @Override
    public Estimate visit(Expansion expansion) {
      Estimate input = of(expansion.input());
      return new Estimate(input.unfilteredRows * ROWS_PER_SOURCE_ROW, input.selectivity, null);
    }

    @Override
    public Estimate visit(RecursiveUnion union) {
      return new Estimate(of(union.seed()).rows() * ROWS_PER_SOURCE_ROW, 1, null);
    }

    @Override
    public Estimate visit(RoundRows round) {
      return new Estimate(ROWS_PER_SOURCE_ROW, 1, null);
    }
  }
}
