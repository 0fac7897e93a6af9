package dev.freshet.sql.statement;

import com.google.common.hash.Hashing;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.plan.Plan;
import java.util.List;
import java.util.function.Consumer;

/**
 * Sums up the rows that a statement's plans gave, in any order. If running it again gives the same,
 * then what happened in between made no difference to it. Threads may share one.
 */
public final class Fingerprint {
  /** Past this, a second run would hold up others too long, and so the sum is given up. */
  private static final long MAX_BYTES = 4 << 20;

  private long sum;
  private long bytes;

  /** What adds the rows of a plan. */
  Consumer<Batch> of(Plan plan) {
    return rows -> add(plan.types(), rows);
  }

  private synchronized void add(List<SqlType> types, Batch rows) {
    if (!isComplete()) {
      return;
    }
    BytesVector forms = new KeyCodec(types).encode(rows);
    for (int row = 0; row < rows.size(); row++) {
      sum +=
          rows.weight(row)
              * Hashing.murmur3_128()
                  .hashBytes(forms.data(), forms.start(row), forms.length(row))
                  .asLong();
      bytes += forms.length(row) + 1;
    }
  }

  public synchronized long bytes() {
    return bytes;
  }

  public boolean matches(Fingerprint other) {
    return isComplete() && other.isComplete() && sum() == other.sum();
  }

  public synchronized boolean isComplete() {
    return bytes <= MAX_BYTES;
  }

  private synchronized long sum() {
    return sum;
  }
}
