package dev.freshet.sync.record;

/** Where an event came from. It is asked only when the event is bad. */
public interface Origin {
  /** A file and line, or a position in a log. */
  String place();

  /** The record as the source has it, for a dead-letter table. */
  String record();
}
