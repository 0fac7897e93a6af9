package dev.freshet.connector.parquet;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.VectorBuilder;
import java.time.ZoneId;
import java.util.Optional;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** Copies a field whose stored values need no more than a look to become a column's. */
interface PlainCopier {
  void append(ColumnReader source, VectorBuilder target);

  default void copy(ColumnReader source, int count, VectorBuilder target) {
    int present = source.getDescriptor().getMaxDefinitionLevel();
    for (int row = 0; row < count; row++) {
      if (source.getCurrentDefinitionLevel() < present) {
        target.appendNull();
      } else {
        append(source, target);
      }
      source.consume();
    }
  }

  static Optional<PlainCopier> of(Type field, SqlType wanted, ZoneId zone) {
    if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
      return Optional.empty();
    }
    PrimitiveType stored = field.asPrimitiveType();
    SqlType own = ParquetValue.of(stored).type;
    boolean isSameKind = own.kind() == wanted.kind();
    switch (stored.getPrimitiveTypeName()) {
      case BOOLEAN:
        return when(
            isSameKind, (in, out) -> ((FixedBuilder) out).appendLong(in.getBoolean() ? 1 : 0));
      case FLOAT:
        return when(isSameKind, (in, out) -> ((FixedBuilder) out).appendDouble(in.getFloat()));
      case DOUBLE:
        return when(isSameKind, (in, out) -> ((FixedBuilder) out).appendDouble(in.getDouble()));
      case INT32:
        return when(
            fits(stored, own, wanted),
            (in, out) -> ((FixedBuilder) out).appendLong(in.getInteger()));
      case INT64:
        return when(
            fits(stored, own, wanted), (in, out) -> ((FixedBuilder) out).appendLong(in.getLong()));
      case INT96:
        return Optional.empty();
      default:
        return ofBytes(own, wanted, TextForm.of(wanted, zone));
    }
  }

  private static boolean fits(PrimitiveType stored, SqlType own, SqlType wanted) {
    LogicalTypeAnnotation meaning = stored.getLogicalTypeAnnotation();
    if (meaning instanceof TimestampLogicalTypeAnnotation) {
      return own.equals(wanted)
          && ((TimestampLogicalTypeAnnotation) meaning).getUnit()
              == LogicalTypeAnnotation.TimeUnit.MICROS;
    }
    if (meaning instanceof DecimalLogicalTypeAnnotation) {
      return wanted.kind() == TypeKind.NUMERIC
          && wanted.scale() == own.scale()
          && wanted.precision() >= own.precision();
    }
    boolean isSigned =
        meaning == null
            || meaning instanceof IntLogicalTypeAnnotation
                && ((IntLogicalTypeAnnotation) meaning).isSigned();
    return isSigned && wanted.equals(SqlType.BIGINT)
        || own.equals(wanted) && (isSigned || own.equals(SqlType.DATE));
  }

  /** Old writers do not mark their strings as such. */
  private static Optional<PlainCopier> ofBytes(SqlType own, SqlType wanted, TextForm form) {
    if (own.equals(SqlType.BYTEA) && wanted.equals(own)) {
      return Optional.of(
          (in, out) -> ((BytesBuilder) out).appendBytes(in.getBinary().getBytesUnsafe()));
    }
    return when(
        own.equals(SqlType.TEXT) || own.equals(SqlType.BYTEA) && wanted.kind().isString(),
        (in, out) -> {
          byte[] text = in.getBinary().getBytesUnsafe();
          form.parse(text, 0, text.length, out);
        });
  }

  private static Optional<PlainCopier> when(boolean applies, PlainCopier copier) {
    return applies ? Optional.of(copier) : Optional.empty();
  }
}
