package dev.freshet.cli;

import dev.freshet.cli.console.Console;

/** A command that needs no notice of a signal, and so may be in another package. */
public abstract class PlainCommand extends Subcommand {
  protected abstract void run(Console console);

  @Override
  final void run(Console console, Termination termination) {
    run(console);
  }
}
