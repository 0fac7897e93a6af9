package dev.freshet.e2e.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
  private final Random random;
  private int names;

  Dice(long seed) {
    // Random's first values for neighbouring seeds are alike.
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  /** Both ends are included. */
  int between(int low, int high) {
    return low + random.nextInt(high - low + 1);
  }

  boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String oneOf(String... choices) {
    return pick(List.of(choices));
  }

  /** The text with the given chance, or else nothing. */
  String maybe(int chance, Supplier<String> text) {
    return percent(chance) ? text.get() : "";
  }

  <T> List<T> several(int low, int high, Supplier<T> item) {
    return Stream.generate(item).limit(between(low, high)).collect(Collectors.toList());
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  /** Different items, as many as there are if that is too few. */
  <T> List<T> some(int low, int high, List<T> items) {
    return shuffled(items).subList(0, Math.min(items.size(), between(low, high)));
  }

  String newName(String prefix) {
    return prefix + ++names;
  }

  /** The keys in this order, each with a random direction. */
  String sortKeys(List<String> keys) {
    return keys.stream()
        .map(key -> key + oneOf("", "", "", " DESC", " DESC", " NULLS FIRST", " DESC NULLS LAST"))
        .collect(Collectors.joining(", "));
  }
}
