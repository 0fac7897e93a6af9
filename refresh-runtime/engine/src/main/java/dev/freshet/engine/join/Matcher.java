package dev.freshet.engine.join;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.run.RowCondition;
import dev.freshet.engine.run.Run;
import java.util.function.Consumer;

/** Finds the pairs of a hashed side and a streamed one, outputs them, and counts the matches. */
final class Matcher {
  private final Run run;
  private final JoinType type;
  private final RowCondition condition;

  Matcher(Run run, Join join) {
    this.run = run;
    type = join.type();
    condition = join.condition().map(test -> new RowCondition(run, test)).orElse(null);
  }

  /** Adds to {@code matches}, and to the table's own, the weight of each row's partners. */
  void match(JoinTable table, JoinSide side, Batch rows, long[] matches, Consumer<Batch> output) {
    Pairs pairs = new Pairs(table, side, rows, matches, output);
    table.index().forEachCandidate(rows, pairs);
    pairs.flush();
  }

  /** Candidate pairs, waiting to fill a batch. */
  private final class Pairs implements RowIndex.Candidates {
    private final JoinTable table;
    private final JoinSide side;
    private final Batch rows;
    private final long[] matches;
    private final Consumer<Batch> output;
    private final int[] streamed = new int[Batch.TARGET_ROWS];
    private final int[] hashed = new int[Batch.TARGET_ROWS];
    private int count;

    Pairs(JoinTable table, JoinSide side, Batch rows, long[] matches, Consumer<Batch> output) {
      this.table = table;
      this.side = side;
      this.rows = rows;
      this.matches = matches;
      this.output = output;
    }

    @Override
    public void add(int streamedRow, int hashedRow) {
      streamed[count] = streamedRow;
      hashed[count++] = hashedRow;
      if (count == streamed.length) {
        flush();
      }
    }

    void flush() {
      run.checkRunning();
      if (condition != null && count > 0) {
        int[] passed = condition.select(joined());
        count = passed.length;
        for (int i = 0; i < count; i++) {
          streamed[i] = streamed[passed[i]];
          hashed[i] = hashed[passed[i]];
        }
      }
      for (int i = 0; side.countsMatches() && i < count; i++) {
        matches[streamed[i]] += table.rows().weight(hashed[i]);
      }
      for (int i = 0; table.side().countsMatches() && i < count; i++) {
        table.matches()[hashed[i]] += rows.weight(streamed[i]);
      }
      if (type.givesPairs() && count > 0) {
        output.accept(joined());
      }
      count = 0;
    }

    private Batch joined() {
      Batch own = rows.gather(streamed, count);
      Batch partners = table.rows().gather(hashed, count);
      long[] weights = null;
      if (own.weights() != null || partners.weights() != null) {
        weights = new long[count];
        for (int i = 0; i < count; i++) {
          weights[i] = Math.multiplyExact(own.weight(i), partners.weight(i));
        }
      }
      return side.pair(own, table.side(), partners).withWeights(weights);
    }
  }
}
