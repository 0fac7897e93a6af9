package dev.freshet.engine.run;

/** A plan node, ready for one run. */
public interface Operator {
  /** Runs the inputs and gives all output to the sink. Called once, on the run's own thread. */
  void run(Sink output);
}
