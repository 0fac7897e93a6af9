package dev.freshet.sync.mapping;

import java.util.ArrayList;
import java.util.List;

/** Picks one item from each of several lists. */
final class Combinations {
  private Combinations() {}

  /** At most so many combinations, by how far in all they are from each list's first item. */
  static <T> List<List<T>> likeliest(List<List<T>> choices, int limit) {
    List<List<T>> found = new ArrayList<>();
    int farthest = choices.stream().mapToInt(list -> list.size() - 1).sum();
    for (int distance = 0; distance <= farthest && found.size() < limit; distance++) {
      collect(choices, new ArrayList<>(), distance, found, limit);
    }
    return found;
  }

  private static <T> void collect(
      List<List<T>> choices, List<T> picked, int distance, List<List<T>> found, int limit) {
    if (picked.size() == choices.size()) {
      if (distance == 0) {
        found.add(List.copyOf(picked));
      }
      return;
    }
    List<T> next = choices.get(picked.size());
    for (int step = 0; step <= distance && step < next.size() && found.size() < limit; step++) {
      picked.add(next.get(step));
      collect(choices, picked, distance - step, found, limit);
      picked.remove(picked.size() - 1);
    }
  }
}
