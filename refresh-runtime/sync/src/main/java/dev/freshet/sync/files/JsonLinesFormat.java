package dev.freshet.sync.files;

import dev.freshet.data.csv.CsvPosition;
import dev.freshet.data.csv.InputEnd;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.format.RawRecord;
import dev.freshet.sync.format.RecordDecoder;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.write.Target;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Files with one JSON record on each line. */
final class JsonLinesFormat implements FileFormat {
  private static final int BUFFER_BYTES = 256 << 10;
  private static final int MAX_LINE_BYTES = 16 << 20;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  private final Supplier<RecordDecoder> decoders;
  /** A decoder knows the fields that it has seen, which are those that its target was given. */
  private final Map<String, RecordDecoder> decodersByTarget = new HashMap<>();

  JsonLinesFormat(Supplier<RecordDecoder> decoders) {
    this.decoders = decoders;
  }

  @Override
  public CsvPosition load(FileRead file, InputStream content, Target target) throws IOException {
    RecordDecoder decoder = decodersByTarget.remove(target.name());
    decoder = decoder == null ? decoders.get() : decoder;
    Lines lines = new Lines(file, content);
    List<ChangeEvent> events = new ArrayList<>();
    for (Line line = lines.next(); line != null && !target.isFull(); line = lines.next()) {
      events.clear();
      decoder.decode(line, events);
      events.forEach(target::accept);
    }
    target.flush();
    // One that has met a bad file is dropped, with the fields that it learned there.
    decodersByTarget.put(target.name(), decoder);
    return new CsvPosition(lines.discarded + lines.start, lines.number);
  }

  /** Events point into the buffer, so each refill takes a new one. */
  private static final class Lines {
    private final FileRead file;
    private final InputStream input;
    private byte[] buffer = new byte[0];
    private int start;
    private long discarded;
    private long number;
    private boolean drained;

    Lines(FileRead file, InputStream input) throws IOException {
      this.file = file;
      this.input = input;
      number = file.from.lines();
      discarded = file.from.bytes();
      for (long left = discarded; left > 0 && !drained; left -= BUFFER_BYTES) {
        drained = input.readNBytes((int) Math.min(left, BUFFER_BYTES)).length == 0;
      }
      fill();
      if (discarded == 0 && buffer.length >= 2 && (buffer[0] & 0xfe) == 0xfe) {
        throw new FreshetException(
            SqlState.INVALID_ENCODING, "the file is in UTF-16 or UTF-32: save it as UTF-8");
      }
      if (discarded == 0
          && buffer.length >= 3
          && Arrays.equals(buffer, 0, 3, BYTE_ORDER_MARK, 0, 3)) {
        start = BYTE_ORDER_MARK.length;
      }
    }

    /** The next line that is not blank, or null. */
    Line next() throws IOException {
      while (true) {
        int end = start;
        while (end < buffer.length && buffer[end] != '\n' && buffer[end] != '\r') {
          end++;
        }
        boolean isOpen = end == buffer.length || buffer[end] == '\r' && end + 1 == buffer.length;
        if (isOpen && !drained) {
          fill();
          continue;
        }
        if (start == buffer.length || isOpen && file.end == InputEnd.GROWING) {
          return null;
        }
        Line line = new Line(file, number + 1, buffer, start, end);
        number += end < buffer.length ? 1 : 0;
        boolean isPair = !isOpen && buffer[end] == '\r' && buffer[end + 1] == '\n';
        int first = start;
        start = Math.min(buffer.length, end + (isPair ? 2 : 1));
        while (first < end && (buffer[first] == ' ' || buffer[first] == '\t')) {
          first++;
        }
        if (first < end) {
          return line;
        }
      }
    }

    private void fill() throws IOException {
      int kept = buffer.length - start;
      if (kept > MAX_LINE_BYTES) {
        throw new FreshetException(
                SqlState.LIMIT_EXCEEDED,
                "the line is longer than " + (MAX_LINE_BYTES >> 20) + " MiB")
            .in("line " + (number + 1));
      }
      byte[] larger =
          Arrays.copyOfRange(
              buffer,
              start,
              buffer.length + Math.max(BUFFER_BYTES, Math.min(kept, MAX_LINE_BYTES + 1 - kept)));
      int end = kept + input.readNBytes(larger, kept, larger.length - kept);
      drained = end < larger.length;
      buffer = drained ? Arrays.copyOf(larger, end) : larger;
      discarded += start;
      start = 0;
    }
  }

  private static final class Line extends RawRecord {
    private final FileRead file;
    private final long number;

    Line(FileRead file, long number, byte[] data, int from, int to) {
      super(data, from, to);
      this.file = file;
      this.number = number;
    }

    @Override
    public String place() {
      return file.placeOfLine(number);
    }
  }
}
