package dev.freshet.engine.expression.function.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Utf8;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Functions that measure a string, search it or take a part of it, all on its bytes. */
public final class SliceFunctions {
  /** True for bytea, whose positions count bytes. */
  private final boolean binary;

  private SliceFunctions(Call call) {
    binary = !call.arguments().isEmpty() && call.argumentType(0).kind() == TypeKind.BYTEA;
  }

  public static RowFunction find(Call call) {
    SliceFunctions slices = new SliceFunctions(call);
    switch (call.name()) {
      case "length":
      case "char_length":
      case "character_length":
        return (in, out) -> out.whole(slices.length(in, 0, in.end(0)));
      case "octet_length":
        return (in, out) -> out.whole(in.length(0));
      case "bit_length":
        return (in, out) -> out.whole(in.length(0) * 8L);
      case "substring":
      case "substr":
        return call.argumentType(1).kind().isInteger() ? slices::substring : null;
      case "left":
        return (in, out) -> out.bytes(in.data(0), in.start(0), slices.offset(in, in.whole(1)));
      case "right":
        return slices::right;
      case "position":
        return (in, out) -> out.whole(slices.position(in, 1, 0));
      case "strpos":
        return (in, out) -> out.whole(slices.position(in, 0, 1));
      case "starts_with":
        return (in, out) ->
            out.truth(
                in.length(1) <= in.length(0)
                    && ByteSearch.equal(
                        in.data(0), in.start(0), in.data(1), in.start(1), in.length(1)));
      case "ltrim":
        return (in, out) -> out.bytes(in.data(0), trimStart(in, in.end(0)), in.end(0));
      case "rtrim":
        return (in, out) -> out.bytes(in.data(0), in.start(0), trimEnd(in));
      case "btrim":
      case "trim":
        return SliceFunctions::trim;
      case "split_part":
        return SliceFunctions::splitPart;
      case "overlay":
        return slices::overlay;
      default:
        return null;
    }
  }

  /** The length of an argument, up to an offset. */
  private int length(Arguments in, int argument, int end) {
    return binary
        ? end - in.start(argument)
        : Utf8.length(in.data(argument), in.start(argument), end);
  }

  /** Where the first argument is after so many characters; none if the count is negative. */
  private int skip(Arguments in, long count) {
    return binary
        ? in.start(0) + (int) Math.max(0, Math.min(count, in.length(0)))
        : Utf8.skip(in.data(0), in.start(0), in.end(0), count);
  }

  /** As {@link #skip}, but a negative count is taken from the end. */
  private int offset(Arguments in, long count) {
    return skip(in, count < 0 ? length(in, 0, in.end(0)) + count : count);
  }

  private void right(Arguments in, Result out) {
    out.bytes(in.data(0), in.whole(1) == 0 ? in.end(0) : offset(in, -in.whole(1)), in.end(0));
  }

  private void substring(Arguments in, Result out) {
    long before = in.whole(1) - 1;
    if (in.wholeOr(2, 0) < 0) {
      throw negativeLength();
    }
    out.bytes(
        in.data(0), skip(in, before), in.count() > 2 ? skip(in, before + in.whole(2)) : in.end(0));
  }

  private void overlay(Arguments in, Result out) {
    long before = in.whole(2) - 1;
    if (before < 0) {
      throw negativeLength();
    }
    int cut = skip(in, before);
    int resume = skip(in, before + in.wholeOr(3, length(in, 1, in.end(1))));
    ByteBuffer joined = ByteBuffer.allocate(cut - in.start(0) + in.length(1) + in.end(0) - resume);
    joined
        .put(in.data(0), in.start(0), cut - in.start(0))
        .put(in.data(1), in.start(1), in.length(1));
    out.bytes(joined.put(in.data(0), resume, in.end(0) - resume).array());
  }

  private static FreshetException negativeLength() {
    return new FreshetException(SqlState.SUBSTRING_ERROR, "negative substring length not allowed");
  }

  private int position(Arguments in, int haystack, int needle) {
    int found =
        ByteSearch.indexOf(
            in.data(haystack), in.start(haystack), in.end(haystack), in.bytes(needle));
    return found < 0 ? 0 : length(in, haystack, found) + 1;
  }

  private static void trim(Arguments in, Result out) {
    int end = trimEnd(in);
    out.bytes(in.data(0), trimStart(in, end), end);
  }

  private static int trimStart(Arguments in, int end) {
    int start = in.start(0);
    while (start < end && isTrimmed(in, start)) {
      start = Utf8.skip(in.data(0), start, end, 1);
    }
    return start;
  }

  private static int trimEnd(Arguments in) {
    int end = in.end(0);
    for (int at = end - 1; at >= in.start(0); at--) {
      if (!Utf8.isContinuation(in.data(0)[at])) {
        if (!isTrimmed(in, at)) {
          break;
        }
        end = at;
      }
    }
    return end;
  }

  private static boolean isTrimmed(Arguments in, int at) {
    byte[] text = in.data(0);
    if (in.count() == 1) {
      return text[at] == ' ';
    }
    byte[] character = Arrays.copyOfRange(text, at, Utf8.skip(text, at, in.end(0), 1));
    return ByteSearch.indexOf(in.data(1), in.start(1), in.end(1), character) >= 0;
  }

  private static void splitPart(Arguments in, Result out) {
    long wanted = in.whole(2);
    if (wanted == 0) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE, "field position must not be zero");
    }
    byte[] delimiter = in.bytes(1);
    if (wanted < 0) {
      for (int at = in.start(0); at >= 0; at = nextPart(in, at, delimiter)) {
        wanted++;
      }
      wanted++;
    }
    int start = wanted > 0 ? in.start(0) : -1;
    for (long part = 1; part < wanted && start >= 0; part++) {
      start = nextPart(in, start, delimiter);
    }
    if (start < 0) {
      out.string("");
    } else {
      int next = nextPart(in, start, delimiter);
      out.bytes(in.data(0), start, next < 0 ? in.end(0) : next - delimiter.length);
    }
  }

  /** Where the part after the one at {@code from} begins, or -1. */
  private static int nextPart(Arguments in, int from, byte[] delimiter) {
    int found =
        delimiter.length == 0 ? -1 : ByteSearch.indexOf(in.data(0), from, in.end(0), delimiter);
    return found < 0 ? -1 : found + delimiter.length;
  }
}
