package dev.freshet.engine.expression.function;

import dev.freshet.data.value.Dates;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** The functions that give a new value at each call. */
final class VolatileFunctions {
  private VolatileFunctions() {}

  static RowFunction find(Call call) {
    switch (call.name()) {
      case "random":
        return (in, out) -> out.floating(ThreadLocalRandom.current().nextDouble());
      case "gen_random_uuid":
        return (in, out) -> out.string(UUID.randomUUID().toString());
      case "clock_timestamp":
        return (in, out) -> out.whole(Dates.micros(Instant.now()));
      default:
        return null;
    }
  }
}
