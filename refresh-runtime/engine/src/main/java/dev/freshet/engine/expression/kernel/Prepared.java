package dev.freshet.engine.expression.kernel;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Something costly made from some text arguments, such as a pattern. The last one made is kept, so
 * constant arguments are prepared once, and a faulty one fails only the rows that reach it.
 */
public final class Prepared<T> {
  private final int[] arguments;
  private final Function<Arguments, T> preparation;
  private volatile Entry<T> latest;

  /** The last argument may be past the end of a call that leaves it out. */
  public Prepared(int firstArgument, int lastArgument, Function<Arguments, T> preparation) {
    this(IntStream.rangeClosed(firstArgument, lastArgument), preparation);
  }

  /** The arguments' positions ascend. */
  public Prepared(IntStream arguments, Function<Arguments, T> preparation) {
    this.arguments = arguments.toArray();
    this.preparation = preparation;
  }

  /** Threads share what this returns. */
  public T get(Arguments in) {
    Entry<T> entry = latest;
    if (entry == null || !isFor(entry, in)) {
      byte[][] sources =
          Arrays.stream(arguments)
              .filter(argument -> argument < in.count())
              .mapToObj(in::bytes)
              .toArray(byte[][]::new);
      entry = new Entry<>(sources, preparation.apply(in));
      latest = entry;
    }
    return entry.value;
  }

  private boolean isFor(Entry<T> entry, Arguments in) {
    for (int i = 0; i < entry.sources.length; i++) {
      byte[] source = entry.sources[i];
      int argument = arguments[i];
      if (!Arrays.equals(
          source, 0, source.length, in.data(argument), in.start(argument), in.end(argument))) {
        return false;
      }
    }
    return true;
  }

  private static final class Entry<T> {
    private final byte[][] sources;
    private final T value;

    Entry(byte[][] sources, T value) {
      this.sources = sources;
      this.value = value;
    }
  }
}
