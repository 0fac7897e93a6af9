package dev.freshet.engine.plan;

import java.util.List;

/**
 * ORDER BY, OFFSET and LIMIT, within each group if there are group keys. The other columns break
 * ties, so the rows kept do not depend on how they arrived. A query's order survives projections
 * and filters above this node, and nothing else.
 */
public final class Sort extends Plan {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  /** What the limit counts, as the window function of that name would. */
  public enum Ranking {
    ROW_NUMBER,
    RANK,
    DENSE_RANK
  }

  private final Ranking ranking;
  private final List<Integer> groupKeys;
  private final List<SortKey> keys;
  private final long offset;
  private final long limit;

  public Sort(Plan input, List<Integer> groupKeys, List<SortKey> keys, long offset, long limit) {
    this(input, groupKeys, keys, offset, limit, Ranking.ROW_NUMBER);
  }

  /** Only ranking by row number takes an offset. */
  public Sort(
      Plan input,
      List<Integer> groupKeys,
      List<SortKey> keys,
      long offset,
      long limit,
      Ranking ranking) {
    super(List.of(input), input.types());
    this.ranking = ranking;
    this.groupKeys = List.copyOf(groupKeys);
    this.keys = List.copyOf(keys);
    this.offset = offset;
    this.limit = limit;
  }

  public List<Integer> groupKeys() {
    return groupKeys;
  }

  public List<SortKey> keys() {
    return keys;
  }

  public Ranking ranking() {
    return ranking;
  }

  public long offset() {
    return offset;
  }

  public long limit() {
    return limit;
  }

  /** How many of each group's first rows the result can depend on. */
  public long endRank() {
    return limit > NO_LIMIT - offset ? NO_LIMIT : offset + limit;
  }

  public boolean keepsAllRows() {
    return offset == 0 && limit == NO_LIMIT;
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return new Sort(newInputs.get(0), groupKeys, keys, offset, limit, ranking);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
