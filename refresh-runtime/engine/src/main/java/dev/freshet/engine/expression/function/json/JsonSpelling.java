package dev.freshet.engine.expression.function.json;

import dev.freshet.data.json.Jsonb;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.vector.Vector;
import java.time.ZoneId;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the values of one SQL type as JSON. */
final class JsonSpelling {
  private static final Pattern HOURS_ONLY = Pattern.compile("([+-]\\d\\d)( BC)?$");

  private final TypeKind kind;
  private final TextForm form;

  /** Null unless the type is an array. Then the other fields are about its elements. */
  private final ArrayCodec arrays;

  JsonSpelling(SqlType type, ZoneId zone) {
    kind = type.element().kind();
    form = TextForm.of(type.element(), zone);
    arrays = type.isArray() ? new ArrayCodec(type) : null;
  }

  String of(Vector values, int row) {
    return arrays == null || values.isNull(row)
        ? scalar(values, row)
        : ofElements(arrays.elements(values, row), ",");
  }

  String ofElements(Vector elements, String separator) {
    return IntStream.range(0, elements.size())
        .mapToObj(i -> scalar(elements, i))
        .collect(Collectors.joining(separator, "[", "]"));
  }

  private String scalar(Vector values, int row) {
    String text = form.format(values, row);
    if (text == null) {
      return "null";
    }
    switch (kind) {
      case BOOLEAN:
        return Boolean.toString("t".equals(text));
      case TIMESTAMP:
      case TIMESTAMPTZ:
        return Jsonb.quote(HOURS_ONLY.matcher(text.replaceFirst(" ", "T")).replaceFirst("$1:00$2"));
      default:
        // NaN and the infinities are strings.
        boolean finite = kind.isNumber() && Character.isDigit(text.charAt(text.length() - 1));
        return finite || kind.isJson() ? text : Jsonb.quote(text);
    }
  }
}
