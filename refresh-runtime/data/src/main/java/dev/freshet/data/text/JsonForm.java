package dev.freshet.data.text;

import dev.freshet.data.json.JsonReader;
import dev.freshet.data.json.JsonValue;
import dev.freshet.data.json.Jsonb;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Utf8;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.nio.charset.StandardCharsets;

/** A json is checked and kept as it is. A jsonb is rewritten in its normal form. */
final class JsonForm extends TextForm {
  private final TypeKind kind;

  JsonForm(TypeKind kind) {
    this.kind = kind;
  }

  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    Utf8.check(utf8, from, to);
    String text = new String(utf8, from, to - from, StandardCharsets.UTF_8);
    JsonValue value = JsonReader.read(text);
    ((BytesBuilder) out).appendString(kind == TypeKind.JSON ? text : Jsonb.normalize(value));
  }

  @Override
  String spell(Vector vector, int row) {
    return ((BytesVector) vector).string(row);
  }

  @Override
  void spell(Vector vector, int row, BytesBuilder out) {
    out.append(vector, row);
  }
}
