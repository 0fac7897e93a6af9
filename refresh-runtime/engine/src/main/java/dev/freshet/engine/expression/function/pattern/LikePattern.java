package dev.freshet.engine.expression.function.pattern;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.Utf8;
import dev.freshet.engine.expression.function.text.Ascii;
import dev.freshet.engine.expression.function.text.ByteSearch;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A LIKE pattern, as the pieces between its percent signs. Each piece has a fixed number of
 * characters, so its leftmost match is always the best, and matching never backtracks.
 */
final class LikePattern {
  /** Stands for an underscore. Text has no zero byte. */
  private static final byte ANY_CHARACTER = 0;

  private final byte[][] pieces;
  private final boolean[] plain;

  LikePattern(String pattern, String escape) {
    this(split(pattern, escape));
  }

  private LikePattern(byte[][] pieces) {
    this.pieces = pieces;
    plain = new boolean[pieces.length];
    for (int i = 0; i < pieces.length; i++) {
      plain[i] = true;
      for (byte value : pieces[i]) {
        plain[i] &= value != ANY_CHARACTER;
      }
    }
  }

  LikePattern inLowerCase() {
    return new LikePattern(
        Stream.of(pieces).map(piece -> Ascii.lower(piece.clone())).toArray(byte[][]::new));
  }

  private static byte[][] split(String pattern, String escape) {
    List<byte[]> pieces = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    for (int at = 0; at < pattern.length(); at++) {
      char next = pattern.charAt(at);
      if (!escape.isEmpty() && pattern.startsWith(escape, at)) {
        at += escape.length();
        if (at == pattern.length()) {
          throw new FreshetException(
              SqlState.INVALID_ESCAPE_SEQUENCE, "LIKE pattern must not end with escape character");
        }
        piece.append(pattern.charAt(at));
      } else if (next == '%') {
        pieces.add(piece.toString().getBytes(StandardCharsets.UTF_8));
        piece.setLength(0);
      } else {
        piece.append(next == '_' ? (char) ANY_CHARACTER : next);
      }
    }
    pieces.add(piece.toString().getBytes(StandardCharsets.UTF_8));
    return pieces.toArray(new byte[0][]);
  }

  boolean matches(byte[] text, int from, int to) {
    int at = endOfMatchAt(pieces[0], text, from, to);
    int last = pieces.length - 1;
    if (last == 0) {
      return at == to;
    }
    for (int i = 1; i < last && at >= 0; i++) {
      at = endOfFirstMatch(i, text, at, to);
    }
    return at >= 0 && endsWith(pieces[last], text, at, to);
  }

  private int endOfFirstMatch(int piece, byte[] text, int from, int to) {
    if (plain[piece]) {
      int found = ByteSearch.indexOf(text, from, to, pieces[piece]);
      return found < 0 ? -1 : found + pieces[piece].length;
    }
    for (int at = from; at < to; at = Utf8.skip(text, at, to, 1)) {
      int end = endOfMatchAt(pieces[piece], text, at, to);
      if (end >= 0) {
        return end;
      }
    }
    return -1;
  }

  private static int endOfMatchAt(byte[] piece, byte[] text, int from, int to) {
    int at = from;
    for (byte expected : piece) {
      if (at == to || expected != ANY_CHARACTER && expected != text[at]) {
        return -1;
      }
      at = expected == ANY_CHARACTER ? Utf8.skip(text, at, to, 1) : at + 1;
    }
    return at;
  }

  private static boolean endsWith(byte[] piece, byte[] text, int from, int to) {
    int at = to;
    for (int i = piece.length - 1; i >= 0; i--) {
      if (--at < from || piece[i] != ANY_CHARACTER && piece[i] != text[at]) {
        return false;
      }
      while (piece[i] == ANY_CHARACTER && at > from && Utf8.isContinuation(text[at])) {
        at--;
      }
    }
    return true;
  }
}
