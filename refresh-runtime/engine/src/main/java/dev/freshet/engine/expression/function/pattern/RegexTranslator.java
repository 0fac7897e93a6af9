package dev.freshet.engine.expression.function.pattern;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites PostgreSQL's syntax as RE2's, and refuses by name what RE2 lacks. */
final class RegexTranslator {
  private static final Pattern LEADING_FLAGS = Pattern.compile("\\(\\?([a-z]+)\\)");
  private static final Pattern QUANTIFIER =
      Pattern.compile("(?:[*+?]|\\{(\\d{1,9})(?:,(\\d{0,9}))?})(\\??)");
  private static final Pattern BROKEN_BOUND = Pattern.compile("\\{\\d");
  private static final Pattern CODE =
      Pattern.compile("u\\p{XDigit}{4}|U00\\p{XDigit}{6}|x\\p{XDigit}{1,6}");
  private static final Pattern NAMED_CLASS = Pattern.compile("\\[:[a-z]+:]|\\\\[dDwWsS]");
  private static final String CONTROL_LETTERS = "abefnrtvB";
  private static final String CONTROL_CHARACTERS = "\007\b\033\f\n\r\t\013\\";
  private static final int MAX_REPEATS = 255;
  private static final int MAX_NESTING = 100;

  /** Bounds the compiled program, in which a counted repeat is that many copies. */
  private static final int MAX_ATOMS = 10_000;

  private final String source;
  private final StringBuilder out = new StringBuilder();
  private int at;
  private boolean ignoresCase;
  private boolean byLines;
  private boolean greedy;
  private boolean reluctant;

  RegexTranslator(String source, String flags) {
    this.source = source;
    Matcher leading = take(LEADING_FLAGS);
    for (char flag : (flags + (leading == null ? "" : leading.group(1))).toCharArray()) {
      if (flag == 'i' || flag == 'c') {
        ignoresCase = flag == 'i';
      } else if (flag == 'n' || flag == 'm' || flag == 's') {
        byLines = flag != 's';
      } else if ("bepqtwx".indexOf(flag) >= 0) {
        throw unsupported("the option \"" + flag + "\"");
      } else {
        throw new FreshetException(
            SqlState.INVALID_PARAMETER_VALUE,
            "invalid regular expression option: \"" + flag + "\"");
      }
    }
  }

  String translate() {
    out.append(byLines ? "(?m)" : "(?s)");
    sequence(0);
    if (at < source.length()) {
      throw invalid("parentheses () not balanced");
    }
    return out.toString();
  }

  boolean hasGreedy() {
    return greedy;
  }

  boolean hasReluctant() {
    return reluctant;
  }

  /** Translates up to a closing parenthesis or the end, and returns the number of atoms. */
  private long sequence(int nesting) {
    long atoms = 0;
    while (at < source.length() && source.charAt(at) != ')') {
      if (take(QUANTIFIER) != null) {
        throw invalid("quantifier operand invalid");
      }
      atoms += assertion() ? 1 : atom(nesting) * repeats();
      if (atoms > MAX_ATOMS) {
        throw invalid("regular expression is too complex");
      }
    }
    return atoms;
  }

  private long atom(int nesting) {
    if (take("(")) {
      return group(nesting + 1);
    }
    if (take("[")) {
      bracket();
    } else if (take(".")) {
      out.append('.');
    } else if (take(BROKEN_BOUND) != null) {
      throw invalid("invalid repetition count(s)");
    } else {
      out.append('[');
      if (!namedClass()) {
        int character = character();
        range(character, character);
      }
      out.append(']');
    }
    return 1;
  }

  private long group(int nesting) {
    if (nesting > MAX_NESTING) {
      throw invalid("regular expression is too complex");
    }
    if (take("?=") || take("?!") || take("?<=") || take("?<!")) {
      throw unsupported("lookahead or lookbehind");
    }
    out.append(take("?:") ? "(?:" : "(");
    long atoms = sequence(nesting);
    if (!take(")")) {
      throw invalid("parentheses () not balanced");
    }
    out.append(')');
    return atoms + 1;
  }

  private int repeats() {
    Matcher quantifier = take(QUANTIFIER);
    if (quantifier == null) {
      return 1;
    }
    // To RE2, a count with a leading zero is plain text.
    out.append(quantifier.group().replaceAll("\\b0+(?=\\d)", ""));
    boolean exact = quantifier.group(1) != null && quantifier.group(2) == null;
    greedy |= !exact && quantifier.group(3).isEmpty();
    reluctant |= !exact && !quantifier.group(3).isEmpty();
    String most =
        quantifier.group(2) == null || quantifier.group(2).isEmpty()
            ? quantifier.group(1)
            : quantifier.group(2);
    int repeats = most == null ? 1 : Integer.parseInt(most);
    if (repeats > MAX_REPEATS) {
      throw invalid("invalid repetition count(s)");
    }
    return Math.max(1, repeats);
  }

  /** Translates what matches no character, and so cannot be repeated. */
  private boolean assertion() {
    // Alternatives prefer the longest match, as a greedy quantifier does.
    greedy |= source.charAt(at) == '|';
    String[][] assertions = {
      {"^", "^"},
      {"$", "$"},
      {"|", "|"},
      {"\\y", "\\b"},
      {"\\Y", "\\B"},
      {"\\A", "\\A"},
      {"\\Z", "\\z"}
    };
    for (String[] spellings : assertions) {
      if (take(spellings[0])) {
        out.append(spellings[1]);
        return true;
      }
    }
    return false;
  }

  private void bracket() {
    out.append(!take("^") ? "[" : byLines ? "[^\\n" : "[^");
    do {
      if (source.startsWith("[.", at) || source.startsWith("[=", at)) {
        throw unsupported("a collating element or equivalence class");
      }
      if (!namedClass()) {
        if (take("[:")) {
          throw invalid("invalid character class");
        }
        int first = character();
        range(first, !source.startsWith("-]", at) && take("-") ? character() : first);
      }
    } while (!take("]"));
    out.append(']');
  }

  private boolean namedClass() {
    Matcher named = take(NAMED_CLASS);
    if (named != null) {
      // RE2's \s lacks the vertical tab.
      String name = named.group().replace("\\s", "[:space:]").replace("\\S", "[:^space:]");
      out.append(ignoresCase ? name.replaceAll("upper|lower", "alpha") : name);
    }
    return named != null;
  }

  private int character() {
    boolean escaped = take("\\");
    if (at == source.length()) {
      throw invalid(escaped ? "invalid escape \\ sequence" : "brackets [] not balanced");
    }
    Matcher code = escaped ? take(CODE) : null;
    if (code != null) {
      return Integer.parseInt(code.group().substring(1), 16);
    }
    int character = source.codePointAt(at);
    at += Character.charCount(character);
    if (!escaped || character > 'z' || !Character.isLetterOrDigit(character)) {
      return character;
    }
    if (CONTROL_LETTERS.indexOf(character) >= 0) {
      return CONTROL_CHARACTERS.charAt(CONTROL_LETTERS.indexOf(character));
    }
    if (Character.isDigit(character) || "mMc".indexOf(character) >= 0) {
      throw unsupported("the escape \\" + (char) character);
    }
    throw invalid("invalid escape \\ sequence");
  }

  /** Spells out both cases, since RE2's own folding would take in more than ASCII. */
  private void range(int first, int last) {
    out.append(String.format("\\x{%x}-\\x{%x}", first, last));
    for (int letter = Math.max(first, 'A');
        ignoresCase && letter <= Math.min(last, 'z');
        letter++) {
      if (Character.isLetter(letter)) {
        out.append((char) (letter ^ ('a' - 'A')));
      }
    }
  }

  private boolean take(String text) {
    boolean found = source.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }

  private Matcher take(Pattern syntax) {
    Matcher matcher = syntax.matcher(source).region(at, source.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  static FreshetException invalid(String reason) {
    return new FreshetException(
        SqlState.INVALID_REGULAR_EXPRESSION, "invalid regular expression: " + reason);
  }

  static FreshetException unsupported(String feature) {
    return new FreshetException(
        SqlState.FEATURE_NOT_SUPPORTED, feature + " is not supported in this regular expression");
  }
}
