package dev.freshet.engine.window;

import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.engine.hash.KeyTable;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.SortKey;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.RowOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The values of a running MIN or MAX, counted and in order. Such a call cannot take the later rows
 * back from a total. But among one more of the best values than there are later rows, one must be
 * the extreme of the earlier rows.
 */
final class RunningExtreme {
  private final RowOrder rowOrder;
  private final List<SqlType> keyTypes;
  private final List<Integer> argument;
  private final RowOrder valueOrder;
  private final RowBag values;

  RunningExtreme(Run run, Window plan, RowOrder rowOrder, AggregateCall call) {
    this.rowOrder = rowOrder;
    int keyCount = rowOrder.groupKeyCount();
    keyTypes = rowOrder.types().subList(0, keyCount);
    argument = call.arguments();
    List<SqlType> types = new ArrayList<>(keyTypes);
    types.addAll(plan.input().typesAt(argument));
    SortOrder bestFirst =
        call.function() == AggregateFunction.MIN
            ? SortOrder.ASC_NULLS_LAST
            : SortOrder.DESC_NULLS_LAST;
    valueOrder =
        new RowOrder(
            types,
            IntStream.range(0, keyCount).boxed().collect(Collectors.toList()),
            List.of(new SortKey(keyCount, bestFirst)));
    values = valueOrder.newBag(run);
  }

  /**
   * For each changed partition, its keys beside some values of the stored rows that were not read.
   * Their extreme is among them.
   */
  Batch ofUnreadRows(Batch change, Batch readRows) {
    KeyTable partitions = new KeyTable(keyTypes, change.size());
    partitions.insert(change);
    long[] readCounts = new long[partitions.size()];
    Arrays.stream(partitions.find(readRows)).forEach(partition -> readCounts[partition]++);
    Batch keys = partitions.keys();
    List<Batch> parts = new ArrayList<>(List.of(valuesOf(readRows).negate()));
    for (int partition = 0; partition < readCounts.length; partition++) {
      parts.add(values.first(keys.slice(partition, partition + 1), readCounts[partition] + 1));
    }
    Batch rest = values.sort(BatchBuilder.concat(valueOrder.types(), parts)).rows();
    return valueOrder.restore(rest.filter(row -> rest.weight(row) > 0));
  }

  void add(Batch change) {
    values.writer().add(values.sort(valuesOf(change)));
  }

  private Batch valuesOf(Batch arranged) {
    Batch arguments = rowOrder.restore(arranged).select(argument);
    return valueOrder
        .arrange(arranged.leading(keyTypes.size()).beside(arguments))
        .filter(row -> !arguments.column(0).isNull(row));
  }
}
