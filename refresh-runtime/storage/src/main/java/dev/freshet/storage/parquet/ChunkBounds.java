package dev.freshet.storage.parquet;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;

/** Reads the least and the greatest value of a chunk from its statistics. */
final class ChunkBounds {
  private ChunkBounds() {}

  /** Empty if they were not stored, or if SQL does not order the type as it is stored. */
  static Optional<Vector> of(SqlType type, SchemaElement element, Statistics statistics)
      throws IOException {
    if (statistics == null || !statistics.isSetMin_value() || !isOrderedAsStored(type.kind())) {
      return Optional.empty();
    }
    VectorBuilder bounds = VectorBuilder.of(type, 2);
    for (ByteBuffer stored :
        List.of(statistics.bufferForMin_value(), statistics.bufferForMax_value())) {
      byte[] bytes = new byte[stored.remaining()];
      stored.get(bytes);
      if (type.kind().isFixed()) {
        ByteBuffer plain = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        bounds.append(PlainDecoder.decode(element, plain, 1), 0);
      } else {
        ((BytesBuilder) bounds).appendBytes(bytes);
      }
    }
    return Optional.of(bounds.build());
  }

  private static boolean isOrderedAsStored(TypeKind kind) {
    return kind.isFixed() && kind != TypeKind.INTERVAL
        || kind.isText()
        || kind == TypeKind.BYTEA
        || kind == TypeKind.UUID;
  }
}
