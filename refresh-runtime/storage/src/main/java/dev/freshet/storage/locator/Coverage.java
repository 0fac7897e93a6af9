package dev.freshet.storage.locator;

import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.RowHistory;
import dev.freshet.storage.catalog.TableSchema;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The partitions whose rows a locator holds. Without a primary key, nothing has to be found until
 * it is deleted, so a partition joins at its first delete, and the others are never read.
 */
public final class Coverage {
  /** No row's key starts with this byte. */
  private static final String MARK = "\0";

  private final StateStore store;
  private final Optional<Partitioning> partitioning;
  private final Set<Partition> covered = new HashSet<>();

  Coverage(TableSchema schema, StateStore store) {
    this.store = store;
    partitioning = schema.partitioning().filter(any -> !schema.hasKey());
    if (partitioning.isPresent()) {
      store.scan(
          strings(List.of(MARK)),
          (prefix, key, value) ->
              covered.add(
                  Partition.parse(new String(key, 1, key.length - 1, StandardCharsets.UTF_8))));
    }
  }

  public boolean includes(Partition partition) {
    return partitioning.isEmpty() || covered.contains(partition);
  }

  public boolean isEmpty() {
    return partitioning.isPresent() && covered.isEmpty();
  }

  /** The part of a table's history that the locator follows. */
  public RowHistory of(RowHistory rows) {
    return partitioning.isEmpty() ? rows : rows.in(covered::contains);
  }

  /** The partitions of some whole rows that are not covered. */
  public Set<Partition> missing(Batch rows) {
    return partitioning.stream()
        .flatMap(by -> Arrays.stream(by.ofRows(rows)))
        .filter(partition -> !covered.contains(partition))
        .collect(Collectors.toSet());
  }

  /** The caller gives the locator their rows. */
  public void add(Set<Partition> partitions) {
    covered.addAll(partitions);
    List<String> keys =
        partitions.stream()
            .map(partition -> MARK + partition)
            .sorted()
            .collect(Collectors.toList());
    store.write(strings(keys), strings(Collections.nCopies(keys.size(), "")));
  }

  private static BytesVector strings(List<String> texts) {
    BytesBuilder strings = new BytesBuilder(texts.size());
    texts.forEach(strings::appendString);
    return strings.build();
  }
}
