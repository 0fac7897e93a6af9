package dev.freshet.data.value;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import java.util.List;

/** Takes arrays of one type apart, and puts them together. Threads may share one. */
public final class ArrayCodec {
  private final KeyCodec elementCodec;

  public ArrayCodec(SqlType arrayType) {
    elementCodec = new KeyCodec(List.of(arrayType.element()));
  }

  /** The elements of an array that is not null. */
  public Vector elements(Vector arrays, int row) {
    BatchBuilder elements = new BatchBuilder(elementCodec.types(), 4);
    decode((BytesVector) arrays, row, elements);
    return elements.column(0).build();
  }

  /** The elements of a whole column. */
  public FlatArrays flatten(Vector arrays) {
    BatchBuilder elements = new BatchBuilder(elementCodec.types(), arrays.size());
    int[] offsets = new int[arrays.size() + 1];
    for (int row = 0; row < arrays.size(); row++) {
      if (!arrays.isNull(row)) {
        decode((BytesVector) arrays, row, elements);
      }
      offsets[row + 1] = elements.column(0).size();
    }
    return new FlatArrays(elements.column(0).build(), offsets, arrays.nulls());
  }

  /** Appends one array of all the elements. */
  public void append(Vector elements, BytesBuilder out) {
    BytesVector forms = encode(elements);
    out.appendBytes(forms.data(), 0, startOf(forms, forms.size()));
  }

  /** The inverse of {@link #flatten}. */
  public BytesVector assemble(FlatArrays flat) {
    BytesVector forms = encode(flat.elements());
    int[] starts = new int[flat.size()];
    int[] ends = new int[flat.size()];
    for (int row = 0; row < starts.length; row++) {
      starts[row] = startOf(forms, flat.start(row));
      ends[row] = startOf(forms, flat.end(row));
    }
    return new BytesVector(starts.length, forms.data(), starts, ends, flat.nulls());
  }

  /** The form of each element. They lie one after another, from the start of their array. */
  public BytesVector encode(Vector elements) {
    return elementCodec.encode(Batch.of(elements.size(), elements));
  }

  private static int startOf(BytesVector forms, int element) {
    return element == 0 ? 0 : forms.end(element - 1);
  }

  private void decode(BytesVector arrays, int row, BatchBuilder elements) {
    int at = arrays.start(row);
    while (at < arrays.end(row)) {
      at = elementCodec.decode(arrays.data(), at, elements);
    }
  }
}
