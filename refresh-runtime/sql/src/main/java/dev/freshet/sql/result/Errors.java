package dev.freshet.sql.result;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.slf4j.LoggerFactory;

/** Turns whatever was thrown into an error that is written for the user. */
public final class Errors {
  private Errors() {}

  public static FreshetException explain(Throwable thrown) {
    if (thrown instanceof FreshetException) {
      return (FreshetException) thrown;
    }
    if (thrown instanceof UncheckedIOException) {
      return explain(thrown.getCause());
    }
    if (thrown instanceof AsynchronousCloseException) {
      return new FreshetException(SqlState.CANCELLED, "cancelled while reading or writing", thrown);
    }
    if (thrown instanceof NoSuchFileException) {
      return new FreshetException(
          SqlState.UNDEFINED_FILE, thrown.getMessage() + ": no such file or folder", thrown);
    }
    if (thrown instanceof AccessDeniedException) {
      return new FreshetException(
          SqlState.INSUFFICIENT_PRIVILEGE, thrown.getMessage() + ": permission denied", thrown);
    }
    if (thrown instanceof IOException) {
      return new FreshetException(
          SqlState.IO_ERROR, "input or output failed: " + thrown.getMessage(), thrown);
    }
    if (thrown instanceof OutOfMemoryError) {
      return new FreshetException(
          SqlState.OUT_OF_MEMORY,
          "out of memory: give the process more, as with FRESHET_JAVA_OPTS=-Xmx4g",
          thrown);
    }
    if (thrown instanceof StackOverflowError) {
      return new FreshetException(
          SqlState.LIMIT_EXCEEDED, "the statement is nested too deeply", thrown);
    }
    LoggerFactory.getLogger(Errors.class).debug("Internal error", thrown);
    return new FreshetException(SqlState.INTERNAL_ERROR, "internal error: " + thrown, thrown);
  }
}
