package dev.freshet.engine.run;

/** What a run's input is, and what becomes of the operators' state. */
public enum RunMode {
  /** Whole tables in, no state kept. Every weight is positive. */
  QUERY,
  /** Whole tables in, and the state written to an empty store. Every weight is positive. */
  FIRST_LOAD,
  /** Changes in and out, with the state of the run before read and brought up to date. */
  INCREMENT
}
