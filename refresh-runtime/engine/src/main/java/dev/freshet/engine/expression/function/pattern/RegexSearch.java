package dev.freshet.engine.expression.function.pattern;

import com.google.re2j.Matcher;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Prepared;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.util.List;
import java.util.stream.IntStream;

/** The functions that go through the matches of a pattern, from a starting position. */
final class RegexSearch {
  private final String text;
  private final Matcher match;
  private int from;

  private RegexSearch(Regex regex, Arguments in) {
    text = in.string(0);
    match = regex.matcher(text);
    long skipped = atLeast(1, "start", in.wholeOr(2, 1)) - 1;
    from =
        skipped > text.codePointCount(0, text.length())
            ? Integer.MAX_VALUE
            : text.offsetByCodePoints(0, (int) skipped);
  }

  static RowFunction find(Call call) {
    int flags = List.of("regexp_count", "regexp_substr", "regexp_instr").indexOf(call.name()) + 3;
    Prepared<Regex> regex =
        new Prepared<>(
            IntStream.of(1, flags), in -> new Regex(in.string(1), in.stringOr(flags, "")));
    switch (call.name()) {
      case "regexp_count":
        return (in, out) -> out.whole(new RegexSearch(regex.get(in), in).count());
      case "regexp_substr":
        return (in, out) -> {
          RegexSearch search = new RegexSearch(regex.get(in), in);
          int group = search.group(in.wholeOr(3, 1), in.wholeOr(5, 0));
          out.string(group < 0 ? null : search.match.group(group));
        };
      default:
        return (in, out) -> out.whole(new RegexSearch(regex.get(in), in).position(in));
    }
  }

  private boolean next() {
    boolean found = from <= text.length() && match.find(from);
    from = found ? RegexFunctions.after(match, text) : Integer.MAX_VALUE;
    return found;
  }

  private int count() {
    int count = 0;
    while (next()) {
      count++;
    }
    return count;
  }

  /** Moves to a match, counted from 1, and gives the number of its group, or -1 if it has none. */
  private int group(long occurrence, long wanted) {
    atLeast(0, "subexpr", wanted);
    for (long left = atLeast(1, "n", occurrence); left > 0; left--) {
      if (!next()) {
        return -1;
      }
    }
    // A pattern without groups is its own first group.
    long group = match.groupCount() == 0 && wanted == 1 ? 0 : wanted;
    return group <= match.groupCount() && match.start((int) group) >= 0 ? (int) group : -1;
  }

  private int position(Arguments in) {
    long edge = in.wholeOr(4, 0);
    if (edge != 0 && edge != 1) {
      throw invalid("endoption", edge);
    }
    int group = group(in.wholeOr(3, 1), in.wholeOr(6, 0));
    return group < 0
        ? 0
        : text.codePointCount(0, edge == 0 ? match.start(group) : match.end(group)) + 1;
  }

  private static long atLeast(int least, String parameter, long value) {
    if (value < least) {
      throw invalid(parameter, value);
    }
    return value;
  }

  private static FreshetException invalid(String parameter, long value) {
    return new FreshetException(
        SqlState.INVALID_PARAMETER_VALUE,
        "invalid value for parameter \"" + parameter + "\": " + value);
  }
}
