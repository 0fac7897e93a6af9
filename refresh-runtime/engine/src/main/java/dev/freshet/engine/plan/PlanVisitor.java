package dev.freshet.engine.plan;

/** Something done for every kind of node, so that a new kind cannot be overlooked. */
public interface PlanVisitor<R> {
  R visit(Scan scan);

  R visit(Values values);

  R visit(Filter filter);

  R visit(Project project);

  R visit(Join join);

  R visit(Lookup lookup);

  R visit(Aggregate aggregate);

  R visit(UnionAll union);

  R visit(Sort sort);

  R visit(Window window);

  R visit(Expand expand);

  R visit(Recursion recursion);

  R visit(PreviousRound round);
}
