package dev.freshet.sql.statement.dml;

import dev.freshet.data.csv.CsvOptions;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.statement.CopyNode;
import dev.freshet.sql.parser.statement.Option;
import dev.freshet.sql.parser.tree.Name;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads the options of COPY. */
final class CopyOptions {
  private CopyOptions() {}

  static boolean isParquet(CopyNode node) {
    Predicate<Option> isFormat =
        option ->
            option.name().text().equals("format")
                && option.value().orElse("").equalsIgnoreCase("parquet");
    if (node.options().stream().noneMatch(isFormat)) {
      return false;
    }
    for (Option option : node.options()) {
      if (!isFormat.test(option)) {
        throw option.name().error(SqlState.SYNTAX_ERROR, "FORMAT parquet takes no other option");
      }
    }
    return true;
  }

  static CsvOptions of(CopyNode node) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Option option : node.options()) {
      if (values.containsKey(option.name().text())) {
        throw option
            .name()
            .error(
                SqlState.SYNTAX_ERROR, "option \"" + option.name() + "\" specified more than once");
      }
      values.put(option.name().text(), option.value().orElse(null));
    }
    try {
      return CsvOptions.ofCopy(values);
    } catch (FreshetException e) {
      String message = e.getMessage().toLowerCase(Locale.ROOT);
      Stream<Name> names = node.options().stream().map(Option::name);
      throw names
          .filter(name -> message.contains(name.text()))
          .findFirst()
          .map(name -> name.place(e))
          .orElse(e);
    }
  }
}
