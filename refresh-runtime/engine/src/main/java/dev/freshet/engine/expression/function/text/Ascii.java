package dev.freshet.engine.expression.function.text;

/** Letter case in the collation "C", where only A to Z have one. Arrays are changed in place. */
public final class Ascii {
  private static final int CASE_DISTANCE = 'a' - 'A';

  private Ascii() {}

  public static byte[] lower(byte[] text) {
    for (int at = 0; at < text.length; at++) {
      text[at] = text[at] >= 'A' && text[at] <= 'Z' ? (byte) (text[at] + CASE_DISTANCE) : text[at];
    }
    return text;
  }

  static byte[] upper(byte[] text) {
    for (int at = 0; at < text.length; at++) {
      text[at] = upper(text[at]);
    }
    return text;
  }

  /** Each run of letters and digits begins in upper case, and goes on in lower case. */
  static byte[] capitalize(byte[] text) {
    lower(text);
    boolean inWord = false;
    for (int at = 0; at < text.length; at++) {
      boolean wordy = text[at] >= 'a' && text[at] <= 'z' || text[at] >= '0' && text[at] <= '9';
      text[at] = inWord ? text[at] : upper(text[at]);
      inWord = wordy;
    }
    return text;
  }

  private static byte upper(byte value) {
    return value >= 'a' && value <= 'z' ? (byte) (value - CASE_DISTANCE) : value;
  }
}
