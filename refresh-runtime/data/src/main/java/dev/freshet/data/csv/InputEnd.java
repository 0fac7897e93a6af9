package dev.freshet.data.csv;

/** What the end of the input means for a last record that has no line break. */
public enum InputEnd {
  /** The input is whole, and so is that record. */
  FINAL,
  /** More may yet be written, so that record is left unread. */
  GROWING
}
