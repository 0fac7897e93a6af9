package dev.freshet.engine.expression.function.json;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.json.JsonReader;
import dev.freshet.data.json.JsonValue;
import dev.freshet.data.json.Jsonb;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Sets, inserts or removes the part of a jsonb at the end of a path. */
final class JsonbPaths {
  private enum Edit {
    REPLACE,
    REPLACE_OR_ADD,
    INSERT_BEFORE,
    INSERT_AFTER,
    REMOVE
  }

  private final BytesVector path;
  private final Edit edit;
  private final String newPart;

  private JsonbPaths(Arguments in, Edit edit) {
    this.edit = edit;
    path = (BytesVector) in.elements(1);
    newPart = in.stringOr(2, "");
  }

  static RowFunction find(Call call) {
    switch (call.name()) {
      case "jsonb_set":
        return editing(in -> in.wholeOr(3, 1) != 0 ? Edit.REPLACE_OR_ADD : Edit.REPLACE);
      case "jsonb_insert":
        return editing(in -> in.wholeOr(3, 0) != 0 ? Edit.INSERT_AFTER : Edit.INSERT_BEFORE);
      case "#-":
        return editing(in -> Edit.REMOVE);
      default:
        return null;
    }
  }

  private static RowFunction editing(Function<Arguments, Edit> edit) {
    return (in, out) -> out.string(new JsonbPaths(in, edit.apply(in)).applyTo(in.string(0)));
  }

  private String applyTo(String document) {
    Result.checkLength((long) document.length() + newPart.length());
    JsonValue root = JsonReader.read(document);
    if (root.isScalar()) {
      throw JsonKernels.invalid("cannot change a path in a scalar");
    }
    return path.size() == 0 || root.children().isEmpty() && !adds()
        ? document
        : Jsonb.normalize(JsonReader.read(edited(root, 0)));
  }

  private boolean adds() {
    return edit != Edit.REPLACE && edit != Edit.REMOVE;
  }

  private boolean inserts() {
    return edit == Edit.INSERT_BEFORE || edit == Edit.INSERT_AFTER;
  }

  private String edited(JsonValue value, int level) {
    if (path.isNull(level)) {
      throw new FreshetException(
          SqlState.NULL_VALUE_NOT_ALLOWED, "path element at position " + (level + 1) + " is null");
    }
    if (value.isScalar()) {
      return value.spelling();
    }
    boolean inObject = value.kind() == JsonValue.Kind.OBJECT;
    List<String> items = new ArrayList<>(JsonbOperators.items(value));
    int at = inObject ? value.keys().indexOf(path.string(level)) : position(level, items.size());
    boolean exists = at >= 0 && at < items.size();
    String label = inObject ? Jsonb.quote(path.string(level)) + ": " : "";
    if (level < path.size() - 1) {
      if (exists) {
        items.set(at, label + edited(value.children().get(at), level + 1));
      }
    } else if (!exists) {
      if (adds()) {
        items.add(at < 0 ? 0 : items.size(), label + newPart);
      }
    } else if (edit == Edit.REMOVE) {
      items.remove(at);
    } else if (!inserts()) {
      items.set(at, label + newPart);
    } else if (inObject) {
      throw JsonKernels.invalid("cannot replace existing key: use jsonb_set");
    } else {
      items.add(edit == Edit.INSERT_AFTER ? at + 1 : at, newPart);
    }
    return inObject ? JsonbOperators.object(items.stream()) : "[" + String.join(", ", items) + "]";
  }

  /** Negative if it is before the array's start. */
  private int position(int level, int size) {
    try {
      int index = Integer.parseInt(path.string(level).stripLeading());
      return index < 0 ? index + size : index;
    } catch (NumberFormatException e) {
      throw new FreshetException(
          SqlState.INVALID_TEXT_REPRESENTATION,
          String.format(
              "path element at position %d is not an integer: \"%s\"",
              level + 1, path.string(level)));
    }
  }
}
