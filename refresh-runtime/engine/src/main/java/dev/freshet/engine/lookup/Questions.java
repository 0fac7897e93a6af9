package dev.freshet.engine.lookup;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Split;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.exchange.Exchange;
import dev.freshet.engine.exchange.Partition;
import dev.freshet.engine.expression.Evaluator;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.hash.Comparables;
import dev.freshet.engine.hash.KeyTable;
import dev.freshet.engine.join.KeyIndex;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.plan.LookupPolicy;
import dev.freshet.engine.run.Dimension;
import dev.freshet.engine.run.Lookups;
import dev.freshet.engine.run.RowCondition;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.Sink;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Collects the rows that need the dimension, and then finds the matches of each. */
final class Questions implements AutoCloseable {
  private final Run run;
  private final Lookup lookup;
  private final int keyCount;
  private final List<SqlType> keyTypes;

  /** Those of the dimension's rows, after their keys in comparable form. */
  private final List<SqlType> candidateTypes;

  private final Evaluator dimensionKeys;
  private final Optional<RowCondition> condition;
  private final KeyCodec matchCodec;
  private final KeySieve sieve;

  /** The keys in comparable form, and then the row as it was given. */
  private final Exchange asked;

  private volatile FreshetException failure;

  /** A row has the fact's columns, and then any others, which are passed through. */
  Questions(Run run, Lookup lookup, List<SqlType> rowTypes, long expectedRows) {
    this.run = run;
    this.lookup = lookup;
    keyCount = lookup.keys().size();
    keyTypes = lookup.input().typesAt(lookup.keys());
    candidateTypes = afterKeys(lookup.dimension().types());
    dimensionKeys = Evaluator.compile(lookup.dimensionKeys(), run.context());
    condition = lookup.condition().map(test -> new RowCondition(run, test));
    matchCodec = new KeyCodec(lookup.dimension().types());
    sieve = new KeySieve(keyCount, expectedRows);
    asked = new Exchange(run, afterKeys(rowTypes), keyCount);
  }

  private List<SqlType> afterKeys(List<SqlType> types) {
    return Stream.concat(keyTypes.stream(), types.stream()).collect(Collectors.toList());
  }

  /** No key may be null. */
  void add(int worker, Batch rows) {
    Batch keyed = withKeys(rows.select(lookup.keys()).columns(), rows);
    sieve.add(keyed);
    asked.accept(worker, keyed);
  }

  private Batch withKeys(Vector[] keys, Batch rows) {
    Vector[] comparable = new Vector[keyCount];
    Arrays.setAll(comparable, i -> Comparables.of(keyTypes.get(i), keys[i]));
    return rows.withColumns(comparable).beside(rows);
  }

  private Batch candidatesOf(Batch dimensionRows) {
    run.checkRunning();
    run.rowsRead().add(dimensionRows.size());
    RowErrors errors = new RowErrors(dimensionRows.size());
    Batch keyed = withKeys(dimensionKeys.evaluate(dimensionRows, errors), dimensionRows);
    return run.errors().withoutFailedRows(keyed, errors);
  }

  /** Hands over each row with a further column: its matches, or null for a {@link #failure}. */
  void answer(Lookups lookups, Sink answers) {
    if (asked.rows() == 0) {
      return;
    }
    try (Dimension dimension = lookups.open(lookup)) {
      Optional<List<Split>> whole = dimension.wholeFor(asked.rows());
      if (whole.isPresent()) {
        answerFrom(whole.get(), answers);
      } else {
        Partition.forEach(
            run,
            List.of(asked),
            (worker, partition) ->
                asked.takeInChunks(
                    partition, rows -> answers.accept(worker, askByKey(dimension, rows))));
      }
    }
  }

  /** Why some lookup failed. */
  FreshetException failure() {
    return failure;
  }

  private void answerFrom(List<Split> splits, Sink answers) {
    try (Exchange candidates = new Exchange(run, candidateTypes, keyCount)) {
      run.inParallel(
          splits.size(),
          (worker, index) ->
              splits
                  .get(index)
                  .read(rows -> candidates.accept(worker, sieve.filter(candidatesOf(rows)))));
      Partition.forEach(
          run,
          List.of(asked, candidates),
          (worker, partition) -> {
            Batch held = candidates.take(partition);
            KeyIndex index = new KeyIndex(keyTypes, held);
            asked.takeInChunks(
                partition,
                rows -> answers.accept(worker, new Pairs(rows, held).answered(index, null)));
          });
    }
  }

  private Batch askByKey(Dimension dimension, Batch rows) {
    List<Integer> positions = dimension.keyPositions();
    KeyTable distinct =
        new KeyTable(
            positions.stream().map(keyTypes::get).collect(Collectors.toList()), rows.size());
    int[] ids = distinct.insert(rows.select(positions));
    int[] examples = new int[distinct.size()];
    for (int row = 0; row < ids.length; row++) {
      examples[ids[row]] = row;
    }
    BatchBuilder found = new BatchBuilder(candidateTypes, examples.length);
    BitSet failedKeys = new BitSet();
    dimension.find(
        rows.between(keyCount, rows.width())
            .select(lookup.keys())
            .select(positions)
            .gather(examples, examples.length),
        new Dimension.Replies() {
          @Override
          public void found(Batch dimensionRows) {
            found.appendAll(candidatesOf(dimensionRows));
          }

          @Override
          public void failed(int fromKey, int toKey, FreshetException error) {
            if (!lookup.policy().retriesOn(LookupPolicy.Trigger.EXCEPTION)) {
              throw error;
            }
            failure = error;
            failedKeys.set(fromKey, toKey);
          }
        });
    boolean[] failed = new boolean[rows.size()];
    for (int row = 0; row < failed.length; row++) {
      failed[row] = failedKeys.get(ids[row]);
    }
    Batch held = found.build();
    return new Pairs(rows, held).answered(new KeyIndex(keyTypes, held), failed);
  }

  @Override
  public void close() {
    asked.close();
  }

  /** Tests the pairs whose keys are equal, which come in the order of the asking rows. */
  private final class Pairs {
    private final Batch keyed;
    private final Batch rows;
    private final Batch candidates;
    private final int[] asking = new int[Batch.TARGET_ROWS];
    private final int[] partners = new int[Batch.TARGET_ROWS];
    private final ByteArrayOutputStream matches = new ByteArrayOutputStream();
    private final int[] starts;
    private final int[] ends;
    private int count;

    Pairs(Batch keyed, Batch keyedCandidates) {
      this.keyed = keyed;
      rows = keyed.between(keyCount, keyed.width());
      candidates = keyedCandidates.between(keyCount, keyedCandidates.width());
      starts = new int[rows.size()];
      ends = new int[rows.size()];
    }

    Batch answered(KeyIndex index, boolean[] failed) {
      index.forEachCandidate(keyed, this::add);
      flush();
      return rows.beside(
          Batch.of(
              rows.size(),
              new BytesVector(rows.size(), matches.toByteArray(), starts, ends, failed)));
    }

    private void add(int row, int candidate) {
      asking[count] = row;
      partners[count++] = candidate;
      if (count == asking.length) {
        flush();
      }
    }

    private void flush() {
      run.checkRunning();
      if (count == 0) {
        return;
      }
      Batch right = candidates.gather(partners, count);
      int[] passed =
          condition
              .map(
                  test ->
                      test.select(
                          rows.leading(lookup.input().types().size())
                              .gather(asking, count)
                              .beside(right)))
              .orElseGet(() -> IntStream.range(0, count).toArray());
      BytesVector encoded = matchCodec.encode(right);
      for (int pair : passed) {
        int row = asking[pair];
        if (ends[row] == 0) {
          starts[row] = matches.size();
        }
        for (long copy = 0; copy < right.weight(pair); copy++) {
          matches.write(encoded.data(), encoded.start(pair), encoded.length(pair));
        }
        ends[row] = matches.size();
      }
      count = 0;
    }
  }
}
