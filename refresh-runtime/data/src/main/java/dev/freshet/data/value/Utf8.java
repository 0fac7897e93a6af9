package dev.freshet.data.value;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Characters in ranges of UTF-8 bytes. Every method but {@link #check} takes them to be valid. */
public final class Utf8 {
  private Utf8() {}

  public static int length(byte[] text, int from, int to) {
    int characters = 0;
    for (int at = from; at < to; at++) {
      characters += isContinuation(text[at]) ? 0 : 1;
    }
    return characters;
  }

  /** The offset after so many characters, or {@code to} if there are fewer. */
  public static int skip(byte[] text, int from, int to, long characters) {
    int at = from;
    for (long left = characters; left > 0 && at < to; left--) {
      do {
        at++;
      } while (at < to && isContinuation(text[at]));
    }
    return at;
  }

  /** Where the text ends without its trailing spaces. */
  public static int endWithoutPadding(byte[] text, int from, int to) {
    int end = to;
    while (end > from && text[end - 1] == ' ') {
      end--;
    }
    return end;
  }

  public static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  /** Throws unless the bytes are text: valid UTF-8 with no zero byte. */
  public static void check(byte[] text, int from, int to) {
    boolean ascii = true;
    for (int at = from; at < to; at++) {
      if (text[at] == 0) {
        throw invalid(text[at]);
      }
      ascii &= text[at] > 0;
    }
    if (!ascii) {
      ByteBuffer bytes = ByteBuffer.wrap(text, from, to - from);
      try {
        StandardCharsets.UTF_8.newDecoder().decode(bytes);
      } catch (CharacterCodingException e) {
        throw invalid(text[bytes.position()]);
      }
    }
  }

  private static FreshetException invalid(byte value) {
    return new FreshetException(
        SqlState.INVALID_ENCODING,
        String.format("invalid byte sequence for encoding \"UTF8\": 0x%02x", value));
  }
}
