package dev.freshet.cli.pipeline;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the files that people write: UTF-8, with or without a byte order mark. */
public final class TextFiles {
  private static final int MAX_BYTES = 64 << 20;
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private TextFiles() {}

  public static String read(Path file) {
    if (Files.isDirectory(file)) {
      throw new FreshetException(SqlState.WRONG_OBJECT_TYPE, file + ": is a folder, not a file");
    }
    try (InputStream input = Files.newInputStream(file)) {
      return read(file.toString(), input);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String read(String name, InputStream input) {
    try {
      byte[] bytes = input.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new FreshetException(
            SqlState.LIMIT_EXCEEDED,
            name + ": is larger than " + (MAX_BYTES >> 20) + " MiB; load data with COPY");
      }
      String text = StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new FreshetException(
          SqlState.INVALID_ENCODING, name + ": is not UTF-8 text; save it as UTF-8", e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
