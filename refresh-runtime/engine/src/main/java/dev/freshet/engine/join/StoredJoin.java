package dev.freshet.engine.join;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.SortedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Applies the changes of one partition to a join's state, and outputs the change of the result.
 * With one side's change held whole (H) and the other's streamed (S), the new pairs are H with the
 * stored S, then S with the stored H, then S with H. Stored rows carry the weight of their matches,
 * so an outer join reads no more than an inner one.
 */
final class StoredJoin {
  private final Run run;
  private final Matcher matcher;
  private final Consumer<Batch> output;

  StoredJoin(Run run, Matcher matcher, Consumer<Batch> output) {
    this.run = run;
    this.matcher = matcher;
    this.output = output;
  }

  void apply(
      JoinSide heldSide, Batch heldRows, JoinSide streamedSide, Consumer<Consumer<Batch>> chunks) {
    SortedRows held = heldSide.stored().sort(heldRows);
    JoinTable table = new JoinTable(heldSide, held.rows());
    if (run.mode() == RunMode.INCREMENT) {
      matchStored(table, streamedSide);
    }
    RowBag.Writer writer = streamedSide.stored().writer();
    chunks.accept(chunk -> applyChunk(table, streamedSide, chunk, writer));
    heldSide.emitAlone(held.rows(), table.matches(), output);
    heldSide.stored().writer().add(held, table.matches());
  }

  private void applyChunk(JoinTable held, JoinSide side, Batch chunk, RowBag.Writer writer) {
    SortedRows change = side.stored().sort(chunk);
    long[] matches = new long[change.rows().size()];
    if (run.mode() == RunMode.INCREMENT) {
      JoinTable table = new JoinTable(side, change.rows());
      matchStored(table, held.side());
      matches = table.matches();
    }
    matcher.match(held, side, change.rows(), matches, output);
    side.emitAlone(change.rows(), matches, output);
    writer.add(change, matches);
  }

  /** Joins a change with the rows that the other side has stored. */
  private void matchStored(JoinTable change, JoinSide side) {
    List<Runnable> retallies = new ArrayList<>();
    change
        .index()
        .readCandidates(
            side.stored(),
            (rows, before) -> {
              long[] after = before.clone();
              matcher.match(change, side, rows, after, output);
              if (!Arrays.equals(before, after)) {
                side.emitAloneChanges(rows, before, after, output);
                retallies.add(() -> side.stored().retally(rows, after));
              }
            });
    // The store cannot be written while it is being scanned.
    retallies.forEach(Runnable::run);
  }
}
