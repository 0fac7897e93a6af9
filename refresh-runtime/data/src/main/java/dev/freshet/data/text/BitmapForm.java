package dev.freshet.data.text;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Bitmap;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.time.ZoneOffset;

/** A bitmap is written as the bytea of its bytes. It is also read as an array of its members. */
final class BitmapForm extends TextForm {
  private static final SqlType MEMBERS = SqlType.arrayOf(SqlType.BIGINT);

  private final TextForm bytesForm = new ByteaForm();
  private final ArrayForm membersForm = new ArrayForm(MEMBERS, ZoneOffset.UTC);

  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    int start = Input.skipSpaces(utf8, from, to);
    if (start < to && utf8[start] == '\\') {
      BytesBuilder bytes = new BytesBuilder(1);
      bytesForm.parse(utf8, start, to, bytes);
      ((BytesBuilder) out).appendBytes(Bitmap.parse(bytes.build().bytes(0)).toBytes());
      return;
    }
    if (start == to || utf8[start] != '{') {
      throw Input.invalid(TypeKind.ROARINGBITMAP, utf8, from, to);
    }
    FixedVector members = (FixedVector) membersForm.parseElements(utf8, from, to);
    Bitmap bitmap = new Bitmap();
    for (int i = 0; i < members.size(); i++) {
      if (members.isNull(i)) {
        throw Input.invalid(TypeKind.ROARINGBITMAP, utf8, from, to);
      }
      bitmap.add(members.value(i));
    }
    ((BytesBuilder) out).appendBytes(bitmap.toBytes());
  }

  @Override
  String spell(Vector vector, int row) {
    return bytesForm.spell(vector, row);
  }
}
