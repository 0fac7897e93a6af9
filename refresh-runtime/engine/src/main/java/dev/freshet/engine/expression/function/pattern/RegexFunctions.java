package dev.freshet.engine.expression.function.pattern;

import com.google.re2j.Matcher;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Prepared;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.util.StringJoiner;

/** The operators and functions that take a regular expression, and SIMILAR TO. */
public final class RegexFunctions {
  private RegexFunctions() {}

  public static RowFunction find(Call call) {
    switch (call.name()) {
      case "~":
      case "~*":
      case "!~":
      case "!~*":
      case "regexp_like":
        Prepared<Regex> tested = regex(2, call.name().endsWith("*") ? "i" : "");
        boolean negated = call.name().startsWith("!");
        return (in, out) -> out.truth(tested.get(in).isFoundIn(in.string(0)) != negated);
      case "similar":
        Prepared<Regex> similar =
            new Prepared<>(1, 2, in -> similar(in.string(1), LikeKernels.escapeOf(in)));
        return (in, out) -> out.truth(similar.get(in).isFoundIn(in.string(0)));
      case "substring":
        Prepared<Regex> taken = regex(2, "");
        return (in, out) -> {
          Matcher match = taken.get(in).matcher(in.string(0));
          out.string(match.find() ? match.group(Math.min(1, match.groupCount())) : null);
        };
      case "regexp_substr":
      case "regexp_instr":
      case "regexp_count":
        return RegexSearch.find(call);
      case "regexp_matches":
        Prepared<Regex> repeated = repeatable(2);
        return (in, out) -> allGroups(repeated.get(in), in, out);
      case "regexp_match":
        Prepared<Regex> matched = regex(2, "");
        return (in, out) -> groups(matched.get(in).matcher(in.string(0)), out);
      case "regexp_split_to_array":
      case "regexp_split_to_table":
        Prepared<Regex> separator = regex(2, "");
        return (in, out) -> split(separator.get(in), in.string(0), out);
      case "regexp_replace":
        Prepared<Regex> replaced = repeatable(3);
        return (in, out) -> out.string(replace(replaced.get(in), in));
      default:
        return null;
    }
  }

  private static Prepared<Regex> regex(int flagsArgument, String usualFlags) {
    return new Prepared<>(
        1, flagsArgument, in -> new Regex(in.string(1), in.stringOr(flagsArgument, usualFlags)));
  }

  /** As {@link #regex}, for a function that takes the flag g. */
  private static Prepared<Regex> repeatable(int flagsArgument) {
    return new Prepared<>(
        1,
        flagsArgument,
        in -> new Regex(in.string(1), in.stringOr(flagsArgument, "").replace("g", "")));
  }

  private static Regex similar(String pattern, String escape) {
    StringBuilder regex = new StringBuilder("^(?:");
    boolean inBracket = false;
    for (int at = 0; at < pattern.length(); at++) {
      char next = pattern.charAt(at);
      if (!escape.isEmpty() && pattern.startsWith(escape, at)) {
        at += escape.length();
        regex.append(at < pattern.length() ? "\\" + pattern.charAt(at) : "");
      } else if (next == '\\' || !inBracket && ".^$".indexOf(next) >= 0) {
        regex.append('\\').append(next);
      } else if (!inBracket && (next == '%' || next == '_')) {
        regex.append(next == '%' ? ".*" : ".");
      } else {
        regex.append(next);
        inBracket = next == '[' || inBracket && next != ']';
      }
    }
    return new Regex(regex + ")$", "");
  }

  /** The first match's groups or, if the pattern has none, all of it. */
  private static void groups(Matcher match, Result out) {
    if (!match.find()) {
      out.none();
      return;
    }
    Result groups = out.newElements();
    for (int group = Math.min(1, match.groupCount()); group <= match.groupCount(); group++) {
      groups.string(match.group(group));
    }
    out.array(groups);
  }

  /** Arrays do not nest, so each match's array of groups is spelled as text. */
  private static void allGroups(Regex regex, Arguments in, Result out) {
    String text = in.string(0);
    boolean everywhere = in.stringOr(2, "").contains("g");
    Matcher match = regex.matcher(text);
    Result rows = out.newElements();
    int from = 0;
    while (from <= text.length() && match.find(from)) {
      StringJoiner row = new StringJoiner(",", "{", "}");
      for (int group = Math.min(1, match.groupCount()); group <= match.groupCount(); group++) {
        String part = match.group(group);
        row.add(
            part == null ? "NULL" : '"' + part.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
      }
      rows.string(row.toString());
      from = everywhere ? after(match, text) : Integer.MAX_VALUE;
    }
    out.array(rows);
  }

  /** An empty match separates nothing at either end of the text, nor just after another match. */
  private static void split(Regex separator, String text, Result out) {
    Matcher match = separator.matcher(text);
    Result parts = out.newElements();
    int start = 0;
    for (int from = 0; from <= text.length() && match.find(from); from = after(match, text)) {
      if (match.start() < text.length() && match.end() > start) {
        parts.string(text.substring(start, match.start()));
        start = match.end();
      }
    }
    parts.string(text.substring(start));
    out.array(parts);
  }

  private static String replace(Regex regex, Arguments in) {
    String text = in.string(0);
    String replacement = in.string(2);
    boolean everywhere = in.stringOr(3, "").contains("g");
    Matcher match = regex.matcher(text);
    StringBuilder result = new StringBuilder();
    int copied = 0;
    int from = 0;
    while (from <= text.length() && match.find(from)) {
      expand(replacement, match, result.append(text, copied, match.start()));
      copied = match.end();
      from = everywhere ? after(match, text) : Integer.MAX_VALUE;
    }
    return result.append(text, copied, text.length()).toString();
  }

  /** Where to search next, which after an empty match is a whole character further. */
  static int after(Matcher match, String text) {
    int end = match.end();
    if (end > match.start()) {
      return end;
    }
    return end + (end < text.length() ? Character.charCount(text.codePointAt(end)) : 1);
  }

  private static void expand(String replacement, Matcher match, StringBuilder result) {
    for (int at = 0; at < replacement.length(); at++) {
      boolean escape = replacement.charAt(at) == '\\' && at + 1 < replacement.length();
      int group = escape ? "&123456789".indexOf(replacement.charAt(at + 1)) : -1;
      if (group >= 0) {
        result.append(
            group <= match.groupCount() && match.group(group) != null ? match.group(group) : "");
      } else {
        result.append(replacement.charAt(at));
      }
      at += group >= 0 || escape && replacement.charAt(at + 1) == '\\' ? 1 : 0;
      Result.checkLength(result.length());
    }
  }
}
