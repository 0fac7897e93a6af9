package dev.freshet.engine.expression.function.pattern;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** A PostgreSQL regular expression, run by RE2/J in time that is linear in the text. */
final class Regex {
  private final Pattern pattern;
  private final boolean mixesGreed;

  /** The flags are PostgreSQL's letters. The caller deals with {@code g}. */
  Regex(String source, String flags) {
    RegexTranslator translator = new RegexTranslator(source, flags);
    String translated = translator.translate();
    mixesGreed = translator.hasGreedy() && translator.hasReluctant();
    try {
      pattern = Pattern.compile(translated, translator.hasReluctant() ? 0 : Pattern.LONGEST_MATCH);
    } catch (PatternSyntaxException e) {
      throw RegexTranslator.invalid(e.getDescription());
    }
  }

  boolean isFoundIn(String text) {
    return pattern.matcher(text).find();
  }

  /** For callers that need to know where a match lies. */
  Matcher matcher(String text) {
    if (mixesGreed) {
      // PostgreSQL lets the first quantifier decide for the whole pattern, which RE2 cannot do.
      throw RegexTranslator.unsupported("a non-greedy quantifier beside a greedy one or |");
    }
    return pattern.matcher(text);
  }
}
