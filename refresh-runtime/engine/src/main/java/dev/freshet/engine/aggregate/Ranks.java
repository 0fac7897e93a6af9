package dev.freshet.engine.aggregate;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.hash.Comparables;
import java.util.List;

/**
 * Values as byte strings that sort as SQL sorts the values, and from which they can be read back.
 * Equal values that are spelled differently get a fixed order, so an extreme does not depend on the
 * order of rows.
 */
final class Ranks {
  private final SqlType type;
  private final KeyCodec codec;

  Ranks(SqlType type) {
    this.type = type;
    codec = new KeyCodec(List.of(type, type));
  }

  /** False if the type's values are their own ranks. */
  static boolean areNeeded(SqlType type) {
    return Comparables.changes(type) && !type.kind().isFloat();
  }

  Vector of(Vector values) {
    BytesVector ranks = codec.encode(Batch.of(values.size(), Comparables.of(type, values), values));
    return new BytesVector(
        ranks.size(), ranks.data(), ranks.starts(), ranks.ends(), values.nulls());
  }

  Vector values(Vector ranks) {
    BytesVector keys = (BytesVector) ranks;
    BatchBuilder pairs = new BatchBuilder(codec.types(), keys.size());
    for (int row = 0; row < keys.size(); row++) {
      if (keys.isNull(row)) {
        pairs.column(1).appendNull();
      } else {
        codec.decode(keys.data(), keys.start(row), pairs);
      }
    }
    return pairs.column(1).build();
  }
}
