package dev.freshet.engine.lookup;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.exchange.Exchange;
import dev.freshet.engine.exchange.Partition;
import dev.freshet.engine.plan.Lookup;
import dev.freshet.engine.plan.LookupPolicy;
import dev.freshet.engine.run.Lookups;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.run.Sink;
import dev.freshet.engine.state.SortedRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs a lookup join. An increment changes the number of each row's copies. Any other run states
 * that number, and gives the stored matches of the copies that it has seen before.
 */
public final class LookupOperator implements Operator {
  private static final byte[] NO_MATCHES = {};

  private final Run run;
  private final Lookup lookup;
  private final int number;
  private final Operator input;
  private final Supplier<Lookups> surroundings;
  private final List<SqlType> types;
  private final long nowMillis;
  private final LongAdder changeInWaiting = new LongAdder();
  private final LongAdder givenUp = new LongAdder();
  private MatchStore store;
  private boolean wasEmpty;

  /** The number tells a plan's joins apart in the store, so it is the same in every run. */
  public LookupOperator(
      Run run, Lookup lookup, int number, Operator input, Supplier<Lookups> surroundings) {
    this.run = run;
    this.lookup = lookup;
    this.number = number;
    this.input = input;
    this.surroundings = surroundings;
    types = lookup.input().types();
    nowMillis = run.context().now().toEpochMilli();
  }

  @Override
  public void run(Sink output) {
    Lookups lookups = surroundings.get();
    store = new MatchStore(run, lookups.matches(), number, types);
    wasEmpty = store.isEmpty();
    try (Exchange facts = new Exchange(run, types, types.size());
        Exchange answers = new Exchange(run, withBytes(2), types.size())) {
      input.run(facts);
      Consumer<Batch> revisit = rows -> facts.accept(0, rows.withWeights(new long[rows.size()]));
      if (run.mode() == RunMode.INCREMENT) {
        store.forEachDue(nowMillis, revisit);
      } else {
        store.forEachRow(revisit);
      }
      try (Questions questions = new Questions(run, lookup, withBytes(1), facts.rows())) {
        Partition.forEach(
            run,
            List.of(facts),
            (worker, partition) ->
                questions.add(
                    worker, admit(facts.take(partition), rows -> output.accept(worker, rows))));
        questions.answer(lookups, answers);
        Partition.forEach(
            run,
            List.of(answers),
            (worker, partition) ->
                conclude(answers.take(partition), questions, rows -> output.accept(worker, rows)));
      }
    }
    lookups.report(changeInWaiting.sum(), givenUp.sum(), store.nextRetry());
  }

  private List<SqlType> withBytes(int columns) {
    List<SqlType> all = new ArrayList<>(types);
    all.addAll(Collections.nCopies(columns, SqlType.BYTEA));
    return all;
  }

  /** Returns the rows that need the dimension, beside their copies, and stores the others. */
  private Batch admit(Batch change, Consumer<Batch> output) {
    SortedRows net = SortedRows.sum(store.keys(change), change);
    Batch rows = net.rows().withWeights(null);
    BytesVector stored =
        wasEmpty ? (BytesVector) Vector.ofNulls(SqlType.BYTEA, rows.size()) : store.get(net.keys());
    MatchStore.Update update = store.update(net.keys(), rows);
    JoinedRows joined = new JoinedRows(lookup, rows, output);
    int[] asking = new int[rows.size()];
    BytesBuilder askingCopies = new BytesBuilder(rows.size());
    long waiting = 0;
    for (int row = 0; row < rows.size(); row++) {
      Copies copies = Copies.read(stored, row);
      long wasDue = copies.dueMillis();
      waiting -= copies.waiting();
      boolean changed = apply(net.rows().weight(row), copies, rows, row, joined);
      waiting += copies.waiting();
      if (copies.dueMillis() <= nowMillis) {
        update.unqueue(row, wasDue);
        asking[askingCopies.size()] = row;
        copies.appendTo(askingCopies);
      } else if (changed) {
        update.unqueue(row, wasDue);
        update.put(row, copies);
      }
    }
    changeInWaiting.add(waiting);
    update.write();
    joined.flush();
    return rows.gather(asking, askingCopies.size())
        .beside(Batch.of(askingCopies.size(), askingCopies.build()));
  }

  /** Returns whether the number of copies changed. */
  private boolean apply(long weight, Copies copies, Batch rows, int row, JoinedRows joined) {
    boolean isIncrement = run.mode() == RunMode.INCREMENT;
    Copies.Joined output = (matches, count) -> joined.add(row, matches, count);
    long change = isIncrement ? weight : weight - copies.count();
    copies.change(change, isIncrement ? output : (matches, count) -> {});
    if (change > 0 && hasNullKey(rows, row)) {
      // It can never match, so there is nothing to wait for.
      copies.cohorts().get(copies.cohorts().size() - 1).matches = NO_MATCHES;
      copies.compact();
      if (isIncrement) {
        output.accept(NO_MATCHES, change);
      }
    }
    if (!isIncrement) {
      copies.forEachJoined(output);
    }
    return change != 0;
  }

  private boolean hasNullKey(Batch rows, int row) {
    for (int key : lookup.keys()) {
      if (rows.column(key).isNull(row)) {
        return true;
      }
    }
    return false;
  }

  /** Each row comes once, with its copies and the matches that were found. */
  private void conclude(Batch answers, Questions questions, Consumer<Batch> output) {
    int width = types.size();
    SortedRows sorted = SortedRows.sum(store.keys(answers.leading(width)), answers);
    Batch rows = sorted.rows().leading(width);
    BytesVector stored = (BytesVector) sorted.rows().column(width);
    BytesVector found = (BytesVector) sorted.rows().column(width + 1);
    MatchStore.Update update = store.update(sorted.keys(), rows);
    JoinedRows joined = new JoinedRows(lookup, rows, output);
    long settled = 0;
    for (int row = 0; row < rows.size(); row++) {
      Copies copies = Copies.read(stored, row);
      byte[] matches = found.isNull(row) ? null : found.bytes(row);
      for (Copies.Cohort cohort : copies.cohorts()) {
        if (cohort.matches == null
            && (cohort.dueMillis <= nowMillis || isMatch(matches))
            && settle(cohort, matches, questions)) {
          joined.add(row, matches, cohort.copies);
          settled += cohort.copies;
        }
      }
      copies.compact();
      update.put(row, copies);
    }
    changeInWaiting.add(-settled);
    update.write();
    joined.flush();
  }

  private static boolean isMatch(byte[] matches) {
    return matches != null && matches.length > 0;
  }

  /** Counts an attempt, and returns whether it was the last. The matches are null if it failed. */
  private boolean settle(Copies.Cohort cohort, byte[] matches, Questions questions) {
    LookupPolicy policy = lookup.policy();
    boolean isUnwanted =
        matches == null
            || matches.length == 0 && policy.retriesOn(LookupPolicy.Trigger.EMPTY_RESULT);
    if (isUnwanted && ++cohort.attempts < policy.maxAttempts()) {
      cohort.dueMillis = nowMillis + policy.delays().millisAfter(cohort.attempts);
      return false;
    }
    if (matches == null) {
      throw questions.failure().in("attempt " + cohort.attempts + " of " + policy.maxAttempts());
    }
    if (isUnwanted) {
      givenUp.add(cohort.copies);
    }
    cohort.matches = matches;
    return true;
  }
}
