package dev.freshet.storage.parquet;

import dev.freshet.data.value.FlatArrays;
import dev.freshet.data.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The repetition and definition levels of a page of Parquet's three-level lists. There is an entry
 * for each element, and one for each list that is null or empty. A page starts with a list.
 */
final class ListLevels {
  private static final int STARTS_LIST = 0;
  private static final int CONTINUES_LIST = 1;
  private static final int REPETITION_BITS = 1;

  private static final int NULL_LIST = 0;
  private static final int EMPTY_LIST = 1;
  private static final int NULL_ELEMENT = 2;
  private static final int ELEMENT = 3;
  private static final int DEFINITION_BITS = 2;

  private final int[] repetitions;
  private final int[] definitions;

  private ListLevels(int entries) {
    repetitions = new int[entries];
    definitions = new int[entries];
  }

  /** The levels of some of the lists. */
  static ListLevels of(FlatArrays lists, int from, int to) {
    ListLevels levels =
        new ListLevels(
            IntStream.range(from, to)
                .map(row -> Math.max(1, lists.end(row) - lists.start(row)))
                .sum());
    int entry = 0;
    for (int row = from; row < to; row++) {
      if (lists.start(row) == lists.end(row)) {
        levels.definitions[entry++] = lists.isNull(row) ? NULL_LIST : EMPTY_LIST;
      }
      for (int element = lists.start(row); element < lists.end(row); element++) {
        levels.repetitions[entry] = element == lists.start(row) ? STARTS_LIST : CONTINUES_LIST;
        levels.definitions[entry++] = lists.elements().isNull(element) ? NULL_ELEMENT : ELEMENT;
      }
    }
    return levels;
  }

  /** Leaves the page at its values. */
  static ListLevels read(ByteBuffer page, int entries) {
    ListLevels levels = new ListLevels(entries);
    HybridEncoding.decodeLevels(page, REPETITION_BITS, levels.repetitions, entries);
    HybridEncoding.decodeLevels(page, DEFINITION_BITS, levels.definitions, entries);
    return levels;
  }

  void write(ByteSink page) {
    HybridEncoding.encodeLevels(repetitions, REPETITION_BITS, page);
    HybridEncoding.encodeLevels(definitions, DEFINITION_BITS, page);
  }

  int entries() {
    return repetitions.length;
  }

  int lists() {
    return (int) Arrays.stream(repetitions).filter(level -> level == STARTS_LIST).count();
  }

  /** The number of elements that are not null. */
  int values() {
    return (int) Arrays.stream(definitions).filter(level -> level == ELEMENT).count();
  }

  /** For each element, whether it is null. */
  boolean[] nullElements() {
    int[] elements = Arrays.stream(definitions).filter(level -> level >= NULL_ELEMENT).toArray();
    boolean[] nulls = new boolean[elements.length];
    for (int i = 0; i < nulls.length; i++) {
      nulls[i] = elements[i] == NULL_ELEMENT;
    }
    return nulls;
  }

  FlatArrays gather(Vector elements) {
    int[] offsets = new int[lists() + 1];
    boolean[] nulls = new boolean[offsets.length - 1];
    int list = -1;
    int element = 0;
    for (int entry = 0; entry < entries(); entry++) {
      list += repetitions[entry] == STARTS_LIST ? 1 : 0;
      element += definitions[entry] >= NULL_ELEMENT ? 1 : 0;
      nulls[list] = definitions[entry] == NULL_LIST;
      offsets[list + 1] = element;
    }
    return new FlatArrays(elements, offsets, nulls);
  }
}
