package dev.freshet.sql.planner.relation;

/** Something done for every kind of relation, so that a new kind cannot be overlooked. */
public interface RelationVisitor<R> {
  R visit(TableScan scan);

  R visit(ConstantRows rows);

  R visit(Selection selection);

  R visit(Extension extension);

  R visit(JoinedPair join);

  R visit(LookupJoin lookup);

  R visit(Grouping grouping);

  R visit(Concatenation concatenation);

  R visit(Ordering ordering);

  R visit(Windowing windowing);

  R visit(Expansion expansion);

  R visit(RecursiveUnion union);

  R visit(RoundRows round);
}
