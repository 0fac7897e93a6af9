package dev.freshet.cli.console;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;

/** The standard streams, in UTF-8. Unlike System.out, output that cannot be written is an error. */
public final class Console {
  private final InputStream input;
  private final OutputStream output;
  private final PrintWriter errors;

  public Console(InputStream input, OutputStream output, OutputStream errors) {
    this.input = input;
    this.output = new BufferedOutputStream(output, 1 << 16);
    this.errors = new PrintWriter(errors, true, StandardCharsets.UTF_8);
  }

  public static Console ofProcess() {
    // Unlike System.in, a channel can be closed under a thread that is waiting for it.
    InputStream input =
        Channels.newInputStream(new FileInputStream(FileDescriptor.in).getChannel());
    return new Console(input, new FileOutputStream(FileDescriptor.out), System.err);
  }

  public InputStream input() {
    return input;
  }

  /** From any thread: makes a read that is waiting for input fail. */
  public void closeInput() {
    try {
      input.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public OutputStream output() {
    return output;
  }

  public PrintWriter outWriter() {
    return new PrintWriter(output, true, StandardCharsets.UTF_8);
  }

  public PrintWriter errorWriter() {
    return errors;
  }

  public void println(CharSequence line) {
    write((line + "\n").getBytes(StandardCharsets.UTF_8));
  }

  void write(byte[] bytes) {
    try {
      output.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void flush() {
    try {
      output.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** From any thread: a line that is no part of the result, on standard error. */
  public void remark(String line) {
    errors.println(line);
  }

  public void error(String message) {
    remark("ERROR:  " + message);
  }
}
