package dev.freshet.cli.console;

import dev.freshet.sql.result.Result;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** One of psql's output formats. */
public interface ResultPrinter {
  /** Reads the result's rows, if it has any, and prints what the format shows of it. */
  void print(Result result, ZoneId zone);

  default void print(TextTable table) {
    print(table.toResult(), ZoneOffset.UTC);
  }
}
