package dev.freshet.data.text;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.value.TimeZones;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Dates and timestamps, written in ISO order. {@link DateTimeFields} reads other spellings. */
final class DateTimeForm extends TextForm {
  private static final int DATE_LENGTH = "2021-06-01".length();
  private static final int CLOCK_LENGTH = "12:00:00".length();
  private static final int SECONDS_LENGTH = "2021-06-01 12:00:00".length();
  private static final int MICROS_LENGTH = "2021-06-01 12:00:00.000000".length();
  private static final int OFFSET_LENGTH = "+02:00".length();

  private final TypeKind kind;
  private final ZoneId zone;

  DateTimeForm(TypeKind kind, ZoneId zone) {
    this.kind = kind;
    this.zone = kind == TypeKind.TIMESTAMPTZ ? zone.normalized() : zone;
  }

  @Override
  public void parse(byte[] utf8, int from, int to, VectorBuilder out) {
    if (!parseIso(utf8, from, to, (FixedBuilder) out)) {
      DateTimeFields fields = new DateTimeFields(kind, utf8, from, to);
      append(fields.day(), fields.timeMicros(), fields.zone().orElse(zone), (FixedBuilder) out);
    }
  }

  /** Reads a valid ISO date, with an optional time and offset, without making an object. */
  private boolean parseIso(byte[] text, int from, int to, FixedBuilder out) {
    if (to - from < DATE_LENGTH || text[from + 4] != '-' || text[from + 7] != '-') {
      return false;
    }
    int year = Digits.read(text, from, 4);
    int month = Digits.read(text, from + 5, 2);
    int day = Digits.read(text, from + 8, 2);
    if (year < 1 || !Dates.exists(year, month, day)) {
      return false;
    }
    long epochDay = Dates.epochDay(year, month, day);
    if (to - from == DATE_LENGTH) {
      append(epochDay, 0, zone, out);
      return true;
    }
    int end = Math.min(to, from + SECONDS_LENGTH);
    while (end < to && text[end] != '+' && text[end] != '-' && text[end] != 'Z') {
      end++;
    }
    long timeMicros = isoTimeMicros(text, from + DATE_LENGTH + 1, end);
    if (timeMicros < 0 || text[from + DATE_LENGTH] != ' ' && text[from + DATE_LENGTH] != 'T') {
      return false;
    }
    if (end == to) {
      append(epochDay, timeMicros, zone, out);
      return true;
    }
    int offsetMinutes = isoOffsetMinutes(text, end, to);
    if (offsetMinutes < 0 || kind != TypeKind.TIMESTAMPTZ) {
      return false;
    }
    long offsetMicros = offsetMinutes * Dates.MICROS_PER_MINUTE * (text[end] == '-' ? -1 : 1);
    append(epochDay, timeMicros - offsetMicros, ZoneOffset.UTC, out);
    return true;
  }

  /** A time spelled HH:MM:SS, with up to six places, or -1. */
  static long isoTimeMicros(byte[] text, int from, int to) {
    int length = to - from;
    if (length < CLOCK_LENGTH
        || length > CLOCK_LENGTH + ".000000".length()
        || text[from + 2] != ':'
        || text[from + 5] != ':'
        || length > CLOCK_LENGTH && text[from + CLOCK_LENGTH] != '.') {
      return -1;
    }
    int hour = Digits.read(text, from, 2);
    int minute = Digits.read(text, from + 3, 2);
    int second = Digits.read(text, from + 6, 2);
    int places = Math.max(0, length - CLOCK_LENGTH - 1);
    int fraction = Digits.read(text, to - places, places);
    if ((hour | minute | second | fraction) < 0 || hour > 23 || minute > 59 || second > 59) {
      return -1;
    }
    return ((hour * 60 + minute) * 60 + second) * Dates.MICROS_PER_SECOND
        + fraction * Decimals.powerOfTen(6 - places);
  }

  /** The size of an offset spelled Z, +HH or +HH:MM, or -1. */
  private static int isoOffsetMinutes(byte[] text, int from, int to) {
    if (text[from] == 'Z') {
      return to - from == 1 ? 0 : -1;
    }
    boolean withMinutes = to - from == OFFSET_LENGTH && text[from + 3] == ':';
    int hours = withMinutes || to - from == 3 ? Digits.read(text, from + 1, 2) : -1;
    int minutes = withMinutes ? Digits.read(text, from + 4, 2) : 0;
    return (hours | minutes) < 0 || hours > 15 || minutes > 59 ? -1 : hours * 60 + minutes;
  }

  private void append(long day, long timeMicros, ZoneId writtenIn, FixedBuilder out) {
    if (kind == TypeKind.DATE) {
      out.appendLong(Dates.checkDate(day));
      return;
    }
    long local = Dates.checkTimestamp(Dates.startOf(day) + timeMicros);
    out.appendLong(kind == TypeKind.TIMESTAMP ? local : TimeZones.toInstant(local, writtenIn));
  }

  @Override
  String spell(Vector vector, int row) {
    long value = ((FixedVector) vector).value(row);
    long local = kind == TypeKind.TIMESTAMPTZ ? TimeZones.toLocal(value, zone) : value;
    LocalDate date = LocalDate.ofEpochDay(kind == TypeKind.DATE ? value : Dates.dayOf(local));
    StringBuilder text = new StringBuilder(MICROS_LENGTH + OFFSET_LENGTH);
    text.append(Digits.padded(Math.abs(Dates.calendarYear(date.getYear())), 4));
    text.append('-').append(Digits.padded(date.getMonthValue(), 2));
    text.append('-').append(Digits.padded(date.getDayOfMonth(), 2));
    if (kind != TypeKind.DATE) {
      Digits.appendClock(Dates.timeOf(local), text.append(' '));
    }
    if (kind == TypeKind.TIMESTAMPTZ) {
      text.append(Digits.offset((int) ((local - value) / Dates.MICROS_PER_SECOND)));
    }
    return text.append(date.getYear() > 0 ? "" : " BC").toString();
  }
}
