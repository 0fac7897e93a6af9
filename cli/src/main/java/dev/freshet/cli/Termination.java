package dev.freshet.cli;

import dev.freshet.engine.run.Cancellation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;

/** SIGTERM and Ctrl-C as a request to stop, after which a command still chooses its exit code. */
final class Termination {
  /** Kubernetes kills a pod after 30 seconds. Commits are atomic, so giving up loses nothing. */
  private static final Duration GRACE = Duration.ofSeconds(15);

  private static final int FAILED = 1;

  private final CompletableFuture<Void> requested = new CompletableFuture<>();

  /** Runs the program as the whole of this process. */
  static void exitAfter(ToIntFunction<Termination> program) {
    Termination termination = new Termination();
    CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    Thread onSignal =
        new Thread(
            () -> {
              if (!exitCode.isDone()) {
                exitCode.completeOnTimeout(FAILED, GRACE.toSeconds(), TimeUnit.SECONDS);
                termination.request();
                // Only halt can replace the 128 + signal with which the JVM has begun to exit.
                Runtime.getRuntime().halt(exitCode.join());
              }
            });
    Runtime.getRuntime().addShutdownHook(onSignal);
    try {
      exitCode.complete(program.applyAsInt(termination));
    } finally {
      exitCode.complete(FAILED);
    }
    System.exit(exitCode.join());
  }

  void request() {
    requested.complete(null);
  }

  boolean isRequested() {
    return requested.isDone();
  }

  /** Runs the action when the request comes, or now if it has come. */
  void onRequest(Runnable action) {
    requested.thenRun(action);
  }

  /** A cancellation that the request triggers. */
  Cancellation cancellation() {
    Cancellation cancellation = new Cancellation();
    onRequest(cancellation::cancel);
    return cancellation;
  }
}
