package dev.freshet.engine.expression.function.json;

import dev.freshet.data.json.JsonReader;
import dev.freshet.data.json.JsonValue;
import dev.freshet.data.json.Jsonb;
import dev.freshet.data.json.JsonbOrder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Containment, existence, concatenation and removal, which only jsonb has. */
final class JsonbOperators {
  private JsonbOperators() {}

  static RowFunction find(Call call) {
    switch (call.name()) {
      case "@>":
        return (in, out) -> out.truth(documentContains(in, 0, 1));
      case "<@":
        return (in, out) -> out.truth(documentContains(in, 1, 0));
      case "?":
        return (in, out) -> out.truth(names(in).contains(in.string(1)));
      case "?|":
        return (in, out) -> out.truth(sought(in).anyMatch(names(in)::contains));
      case "?&":
        return (in, out) -> out.truth(sought(in).allMatch(names(in)::contains));
      case "||":
        return JsonbOperators::concatenate;
      case "-":
        if (call.argumentType(1).kind().isInteger()) {
          return JsonbOperators::removeAt;
        }
        return call.argumentType(1).isArray()
            ? (in, out) -> out.string(without(sought(in).collect(Collectors.toSet()), in))
            : (in, out) -> out.string(without(Set.of(in.string(1)), in));
      default:
        return null;
    }
  }

  /** Only as a whole document does an array contain a bare scalar. */
  private static boolean documentContains(Arguments in, int outer, int inner) {
    JsonValue whole = JsonReader.read(in.string(outer));
    JsonValue part = JsonReader.read(in.string(inner));
    return part.isScalar() ? containsEach(asElements(whole), List.of(part)) : contains(whole, part);
  }

  private static boolean contains(JsonValue whole, JsonValue part) {
    if (whole == null || whole.kind() != part.kind()) {
      return false;
    }
    if (part.isScalar()) {
      return identity(whole).equals(identity(part));
    }
    if (part.kind() == JsonValue.Kind.ARRAY) {
      return containsEach(whole.children(), part.children());
    }
    return IntStream.range(0, part.keys().size())
        .allMatch(i -> contains(whole.member(part.keys().get(i)), part.children().get(i)));
  }

  private static boolean containsEach(List<JsonValue> elements, List<JsonValue> parts) {
    Set<ByteBuffer> scalars =
        elements.stream()
            .filter(JsonValue::isScalar)
            .map(JsonbOperators::identity)
            .collect(Collectors.toSet());
    return parts.stream()
        .allMatch(
            part ->
                part.isScalar()
                    ? scalars.contains(identity(part))
                    : elements.stream().anyMatch(element -> contains(element, part)));
  }

  private static ByteBuffer identity(JsonValue scalar) {
    return ByteBuffer.wrap(JsonbOrder.key(scalar));
  }

  /** An object's keys, or the strings among an array's elements. */
  private static Collection<String> names(Arguments in) {
    JsonValue value = JsonReader.read(in.string(0), 1);
    return value.kind() == JsonValue.Kind.OBJECT
        ? value.keys()
        : asElements(value).stream()
            .filter(element -> element.kind() == JsonValue.Kind.STRING)
            .map(JsonValue::text)
            .collect(Collectors.toSet());
  }

  private static Stream<String> sought(Arguments in) {
    BytesVector names = (BytesVector) in.elements(1);
    return IntStream.range(0, names.size()).filter(i -> !names.isNull(i)).mapToObj(names::string);
  }

  private static void concatenate(Arguments in, Result out) {
    Result.checkLength((long) in.length(0) + in.length(1));
    JsonValue left = JsonReader.read(in.string(0), 1);
    JsonValue right = JsonReader.read(in.string(1), 1);
    boolean objects = left.kind() == JsonValue.Kind.OBJECT && right.kind() == JsonValue.Kind.OBJECT;
    String joined =
        objects
            ? object(Stream.concat(members(left, key -> true), members(right, key -> true)))
            : array(Stream.concat(asElements(left).stream(), asElements(right).stream()));
    out.string(Jsonb.normalize(JsonReader.read(joined)));
  }

  private static String without(Set<String> names, Arguments in) {
    JsonValue value = JsonReader.read(in.string(0), 1);
    if (value.isScalar()) {
      throw JsonKernels.invalid("cannot delete from scalar");
    }
    return value.kind() == JsonValue.Kind.OBJECT
        ? object(members(value, key -> !names.contains(key)))
        : array(
            value.children().stream()
                .filter(
                    element ->
                        element.kind() != JsonValue.Kind.STRING
                            || !names.contains(element.text())));
  }

  private static void removeAt(Arguments in, Result out) {
    JsonValue value = JsonReader.read(in.string(0), 1);
    if (value.kind() != JsonValue.Kind.ARRAY) {
      throw JsonKernels.invalid(
          "cannot delete from a JSON " + JsonKernels.kindName(value) + " by index");
    }
    JsonValue removed = value.element(in.whole(1));
    out.string(array(value.children().stream().filter(element -> element != removed)));
  }

  private static List<JsonValue> asElements(JsonValue value) {
    return value.kind() == JsonValue.Kind.ARRAY ? value.children() : List.of(value);
  }

  private static Stream<String> members(JsonValue object, Predicate<String> keeps) {
    return IntStream.range(0, object.keys().size())
        .filter(i -> keeps.test(object.keys().get(i)))
        .mapToObj(
            i -> Jsonb.quote(object.keys().get(i)) + ": " + object.children().get(i).spelling());
  }

  /** The spellings of an array's elements, or of an object's members with their keys. */
  static List<String> items(JsonValue container) {
    Stream<String> items =
        container.kind() == JsonValue.Kind.OBJECT
            ? members(container, key -> true)
            : container.children().stream().map(JsonValue::spelling);
    return items.collect(Collectors.toList());
  }

  static String object(Stream<String> members) {
    return members.collect(Collectors.joining(", ", "{", "}"));
  }

  private static String array(Stream<JsonValue> elements) {
    return elements.map(JsonValue::spelling).collect(Collectors.joining(", ", "[", "]"));
  }
}
