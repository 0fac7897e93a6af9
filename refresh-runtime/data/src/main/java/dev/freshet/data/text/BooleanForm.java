package dev.freshet.data.text;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;

/** Any unambiguous start of true, false, yes, no, on or off, or 1 or 0; written as t or f. */
final class BooleanForm extends TextForm {
  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    String word = Input.scalar(utf8, from, to);
    boolean yes = "true".startsWith(word) || "yes".startsWith(word) || "on".startsWith(word);
    boolean no = "false".startsWith(word) || "no".startsWith(word) || "off".startsWith(word);
    yes |= "1".equals(word);
    no |= "0".equals(word);
    if (yes == no) {
      throw Input.invalid(TypeKind.BOOLEAN, utf8, from, to);
    }
    ((FixedBuilder) out).appendLong(yes ? 1 : 0);
  }

  @Override
  String spell(Vector vector, int row) {
    return ((FixedVector) vector).value(row) != 0 ? "t" : "f";
  }
}
