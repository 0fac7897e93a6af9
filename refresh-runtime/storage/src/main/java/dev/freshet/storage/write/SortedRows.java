package dev.freshet.storage.write;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.storage.Clustering;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.sort.RowSorter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Whole rows on their way into the order of a table's {@link Clustering}. */
final class SortedRows {
  private final List<Integer> order;
  private final RowSorter sorter;

  /** The rows have columns of these types before the table's own. */
  private SortedRows(FileTarget target, List<SqlType> extraTypes, List<Integer> positions) {
    List<SqlType> types = new ArrayList<>(extraTypes);
    types.addAll(target.table().schema().types());
    order = positions.stream().map(at -> extraTypes.size() + at).collect(Collectors.toList());
    sorter = target.newSorter(order.stream().map(types::get).collect(Collectors.toList()), types);
  }

  /** Empty if the table has no order. The rows have extra columns first, which break ties. */
  static Optional<SortedRows> of(FileTarget target, List<SqlType> extraTypes) {
    return Optional.of(Clustering.of(target.table()))
        .filter(positions -> !positions.isEmpty())
        .map(positions -> new SortedRows(target, extraTypes, positions));
  }

  void add(Batch rows) {
    sorter.add(Located.prepend(rows, rows.select(order).columns()));
  }

  /** Hands over each row as often as it was added. Called once. */
  void drain(Consumer<Batch> consumer) {
    sorter.drain(keyed -> Rows.expand(Located.withoutLeading(keyed, order.size()), consumer));
  }
}
