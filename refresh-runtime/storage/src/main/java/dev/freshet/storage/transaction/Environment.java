package dev.freshet.storage.transaction;

import dev.freshet.storage.log.Linker;
import java.time.Clock;

/** What a warehouse takes from its process. Tests vary it, to reach the rare paths. */
public final class Environment {
  public static final Environment SYSTEM =
      new Environment(Clock.systemUTC(), Linker.SYSTEM, 24L << 20);

  final Clock clock;
  final Linker linker;

  /** What each of a write's few sorts may hold in memory. */
  final long writeBufferBytes;

  public Environment(Clock clock, Linker linker, long writeBufferBytes) {
    this.clock = clock;
    this.linker = linker;
    this.writeBufferBytes = writeBufferBytes;
  }
}
