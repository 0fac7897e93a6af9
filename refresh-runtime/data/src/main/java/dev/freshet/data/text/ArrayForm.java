package dev.freshet.data.text;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.time.ZoneId;

/** Arrays in braces, such as <code>{1,NULL,"a b"}</code>. */
final class ArrayForm extends TextForm {
  private static final String SPECIAL_CHARACTERS = "{},\"\\ \t\n\r\f\u000b";

  private final SqlType elementType;
  private final TextForm elementForm;
  private final ArrayCodec codec;

  ArrayForm(SqlType type, ZoneId zone) {
    elementType = type.element();
    elementForm = TextForm.of(elementType, zone);
    codec = new ArrayCodec(type);
  }

  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    codec.append(parseElements(utf8, from, to), (BytesBuilder) out);
  }

  Vector parseElements(byte[] utf8, int from, int to) {
    BytesVector texts = new ArrayReader(utf8, from, to).read();
    VectorBuilder elements = VectorBuilder.of(elementType, texts.size());
    for (int i = 0; i < texts.size(); i++) {
      if (texts.isNull(i)) {
        elements.appendNull();
      } else {
        elementForm.parse(texts.data(), texts.start(i), texts.end(i), elements);
      }
    }
    return elements.build();
  }

  @Override
  String spell(Vector vector, int row) {
    Vector elements = codec.elements(vector, row);
    StringBuilder text = new StringBuilder("{");
    for (int i = 0; i < elements.size(); i++) {
      text.append(i == 0 ? "" : ",")
          .append(elements.isNull(i) ? "NULL" : quoted(elementForm.spell(elements, i)));
    }
    return text.append('}').toString();
  }

  private static String quoted(String element) {
    boolean plain = !element.isEmpty() && !"null".equalsIgnoreCase(element);
    for (int at = 0; plain && at < element.length(); at++) {
      plain = SPECIAL_CHARACTERS.indexOf(element.charAt(at)) < 0;
    }
    return plain ? element : '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
