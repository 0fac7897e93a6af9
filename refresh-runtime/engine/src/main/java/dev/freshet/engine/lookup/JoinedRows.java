package dev.freshet.engine.lookup;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.Lookup;
import java.util.function.Consumer;

/** Turns some fact rows and their stored matches into the join's output, a batch at a time. */
final class JoinedRows {
  private final boolean pads;
  private final KeyCodec codec;
  private final Batch facts;
  private final Consumer<Batch> output;
  private final int[] positions = new int[Batch.TARGET_ROWS];
  private BatchBuilder partners;

  JoinedRows(Lookup lookup, Batch facts, Consumer<Batch> output) {
    pads = lookup.type() == JoinType.LEFT;
    codec = new KeyCodec(lookup.dimension().types());
    this.facts = facts.withWeights(null);
    this.output = output;
    partners = new BatchBuilder(codec.types(), 16);
  }

  void add(int row, byte[] matches, long copies) {
    if (matches.length == 0 && pads) {
      for (int i = 0; i < codec.types().size(); i++) {
        partners.column(i).appendNull();
      }
      endRow(row, copies);
    }
    for (int at = 0; at < matches.length; ) {
      at = codec.decode(matches, at, partners);
      endRow(row, copies);
    }
  }

  private void endRow(int row, long copies) {
    positions[partners.size()] = row;
    partners.endRow(copies);
    if (partners.size() == positions.length) {
      flush();
    }
  }

  void flush() {
    if (partners.size() > 0) {
      Batch right = partners.build();
      output.accept(
          facts.gather(positions, right.size()).beside(right).withWeights(right.weights()));
      partners = new BatchBuilder(codec.types(), right.size());
    }
  }
}
