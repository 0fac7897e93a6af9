package dev.freshet.data.text;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;

/** Times of day. A date or a zone beside the time is checked, and then dropped. */
final class TimeForm extends TextForm {
  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    long micros = DateTimeForm.isoTimeMicros(utf8, from, to);
    if (micros < 0) {
      DateTimeFields fields = new DateTimeFields(TypeKind.TIME, utf8, from, to);
      if (fields.hasDate()) {
        fields.day();
      }
      micros = fields.timeMicros();
    }
    ((FixedBuilder) out).appendLong(micros);
  }

  @Override
  String spell(Vector vector, int row) {
    StringBuilder text = new StringBuilder();
    Digits.appendClock(((FixedVector) vector).value(row), text);
    return text.toString();
  }
}
