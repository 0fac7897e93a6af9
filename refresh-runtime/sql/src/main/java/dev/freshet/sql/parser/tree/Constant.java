package dev.freshet.sql.parser.tree;

import java.util.List;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A constant as it was written, so that no digit or character is lost before it has a type. */
public final class Constant extends Node {
  /** How it was written. */
  public enum Form {
    NUMBER,
    STRING,
    BOOLEAN,
    NULL,
    DEFAULT
  }

  private final Form form;
  private final String text;

  public Constant(Form form, String text, SqlParserPos position) {
    super(List.of(), position);
    this.form = form;
    this.text = text;
  }

  public Form form() {
    return form;
  }

  /** A string's text has no quotes or escapes. */
  public String text() {
    return text;
  }
}
