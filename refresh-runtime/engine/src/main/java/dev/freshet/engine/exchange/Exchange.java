package dev.freshet.engine.exchange;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.engine.hash.RowHash;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.Sink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Collects rows by the key range of their leading columns, spilling when memory is short. Once all
 * rows are in, each range can be taken once.
 */
public final class Exchange implements Sink, AutoCloseable {
  private final Run run;
  private final List<SqlType> types;
  private final int keyCount;
  private final List<Share> shares = new ArrayList<>();

  public Exchange(Run run, List<SqlType> types, int keyCount) {
    this.run = run;
    this.types = types;
    this.keyCount = keyCount;
    for (int worker = 0; worker < run.workers(); worker++) {
      shares.add(new Share());
    }
  }

  @Override
  public void accept(int worker, Batch batch) {
    batch.forEachSlice(shares.get(worker)::add);
  }

  public long rows() {
    return rows(Partition.ALL);
  }

  public long rows(Partition partition) {
    long rows = 0;
    for (Share share : shares) {
      for (int range = partition.firstRange(); range < partition.endRange(); range++) {
        rows += share.rowCounts[range];
      }
    }
    return rows;
  }

  public boolean hasSpilled() {
    return shares.stream().anyMatch(share -> !share.spilled.isEmpty());
  }

  public Batch takeAll() {
    return take(Partition.ALL);
  }

  public Batch take(Partition partition) {
    BatchBuilder rows = new BatchBuilder(types, Math.toIntExact(rows(partition)));
    takePieces(partition, rows::appendAll);
    return rows.build();
  }

  /** Hands over the partition in chunks that fit memory, even if one key has all the rows. */
  public void takeInChunks(Partition partition, Consumer<Batch> consumer) {
    Chunker chunker = new Chunker(types, run.resources().chunkBytes(), consumer);
    takePieces(partition, chunker::add);
    chunker.flush();
  }

  private void takePieces(Partition partition, Consumer<Batch> consumer) {
    for (int range = partition.firstRange(); range < partition.endRange(); range++) {
      for (Share share : shares) {
        for (Supplier<Batch> piece : share.spilled.getOrDefault(range, List.of())) {
          run.checkRunning();
          consumer.accept(piece.get());
        }
        if (share.builders[range] != null) {
          consumer.accept(share.take(range));
        }
      }
    }
  }

  @Override
  public void close() {
    shares.forEach(share -> share.holdings.close());
  }

  /** The rows that one worker put in. */
  private final class Share {
    private final Holdings holdings = new Holdings(run.resources());
    private final BatchBuilder[] builders = new BatchBuilder[RowHash.RANGES];
    private final long[] rowCounts = new long[RowHash.RANGES];
    private final Map<Integer, List<Supplier<Batch>>> spilled = new HashMap<>();

    void add(Batch batch) {
      long[] hashes = RowHash.of(batch, keyCount);
      int[] counts = new int[RowHash.RANGES];
      for (long hash : hashes) {
        counts[RowHash.range(hash)]++;
      }
      int[][] rows = new int[RowHash.RANGES][];
      Arrays.setAll(rows, range -> new int[counts[range]]);
      int[] filled = new int[RowHash.RANGES];
      for (int row = 0; row < hashes.length; row++) {
        int range = RowHash.range(hashes[row]);
        rows[range][filled[range]++] = row;
      }
      for (int range = 0; range < RowHash.RANGES; range++) {
        if (counts[range] > 0) {
          if (builders[range] == null) {
            builders[range] = new BatchBuilder(types, counts[range]);
          }
          builders[range].appendAll(batch.gather(rows[range], counts[range]));
          rowCounts[range] += counts[range];
        }
      }
      if (!holdings.hold(batch)) {
        spill();
      }
    }

    private void spill() {
      for (int range = 0; range < RowHash.RANGES; range++) {
        if (builders[range] != null) {
          List<Supplier<Batch>> pieces = spilled.computeIfAbsent(range, key -> new ArrayList<>());
          take(range).forEachSlice(slice -> pieces.add(holdings.spill(types, slice)));
        }
      }
      holdings.releaseAll();
    }

    Batch take(int range) {
      Batch rows = builders[range].build();
      builders[range] = null;
      return rows;
    }
  }
}
