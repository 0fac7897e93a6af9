package dev.freshet.connector.paimon;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.sync.record.SqlText;
import java.time.ZoneId;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.utils.InternalRowUtils;

/** Copies one field's values into a column of the declared type. */
final class PaimonValue {
  private final DataField field;
  private final InternalRow.FieldGetter getter;
  private final TextForm form;
  private final boolean isSameWord;

  PaimonValue(DataField field, int position, SqlType declared, ZoneId zone) {
    this.field = field;
    getter = InternalRow.createFieldGetter(field.type().copy(true), position);
    form = TextForm.of(declared, zone);
    DataTypeRoot stored = field.type().getTypeRoot();
    isSameWord =
        declared.equals(SqlType.BIGINT) && field.type().is(DataTypeFamily.INTEGER_NUMERIC)
            || declared.equals(SqlType.INTEGER) && stored == DataTypeRoot.INTEGER
            || declared.equals(SqlType.DATE) && stored == DataTypeRoot.DATE;
  }

  void copy(InternalRow row, VectorBuilder target) {
    Object value = getter.getFieldOrNull(row);
    try {
      if (value instanceof BinaryString) {
        byte[] text = ((BinaryString) value).toBytes();
        form.parse(text, 0, text.length, target);
      } else if (value != null && isSameWord) {
        ((FixedBuilder) target).appendLong(((Number) value).longValue());
      } else {
        form.parseOrNull(spell(value, field.type()), target);
      }
    } catch (FreshetException e) {
      throw e.in("column " + field.name());
    }
  }

  private static String spell(Object value, DataType type) {
    if (value == null) {
      return null;
    }
    switch (type.getTypeRoot()) {
      case DECIMAL:
        return ((Decimal) value).toBigDecimal().toPlainString();
      case BINARY:
      case VARBINARY:
        return SqlText.bytes((byte[]) value);
      case DATE:
        return SqlText.date((Integer) value);
      case TIME_WITHOUT_TIME_ZONE:
        return SqlText.time((Integer) value * 1000L);
      case TIMESTAMP_WITHOUT_TIME_ZONE:
        return SqlText.timestamp(((Timestamp) value).toMicros());
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE:
        return SqlText.instant(((Timestamp) value).toMicros());
      case ARRAY:
        DataType element = ((ArrayType) type).getElementType();
        InternalArray array = (InternalArray) value;
        return SqlText.array(
            IntStream.range(0, array.size())
                .mapToObj(i -> spell(InternalRowUtils.get(array, i, element), element))
                .collect(Collectors.toList()));
      default:
        if (!type.is(DataTypeFamily.PREDEFINED)) {
          throw new FreshetException(
              SqlState.FEATURE_NOT_SUPPORTED, "the type " + type + " is not supported");
        }
        return value.toString();
    }
  }
}
